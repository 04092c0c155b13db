/** What may go wrong on a node. */
@NullMarked
package dev.podrace.spec.fault;

import org.jspecify.annotations.NullMarked;
