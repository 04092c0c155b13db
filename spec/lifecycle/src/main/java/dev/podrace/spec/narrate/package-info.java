/** Words for the steps and states of a node. */
@NullMarked
package dev.podrace.spec.narrate;

import org.jspecify.annotations.NullMarked;
