/** Reads runs, and what an observer can see, off a graph of states. */
@NullMarked
package dev.podrace.explorer.internal.trace;

import org.jspecify.annotations.NullMarked;
