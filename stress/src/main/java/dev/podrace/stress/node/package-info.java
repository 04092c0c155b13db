/** A node's shipped components and ports, with no driver: a test's own threads run the passes. */
@NullMarked
package dev.podrace.stress.node;

import org.jspecify.annotations.NullMarked;
