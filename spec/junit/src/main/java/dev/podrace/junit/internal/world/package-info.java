/**
 * A whole cluster with its controllers as one value, and the moves that lead from one such value to
 * the next.
 */
@NullMarked
package dev.podrace.junit.internal.world;

import org.jspecify.annotations.NullMarked;
