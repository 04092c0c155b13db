/** Finds weakly fair cycles in a finished graph of states. */
@NullMarked
package dev.podrace.explorer.internal.liveness;

import org.jspecify.annotations.NullMarked;
