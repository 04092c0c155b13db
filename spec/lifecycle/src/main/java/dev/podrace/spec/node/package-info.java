/** The shipped kubelet on an in-memory node, as a model for the explorer. */
@NullMarked
package dev.podrace.spec.node;

import org.jspecify.annotations.NullMarked;
