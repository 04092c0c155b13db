/** The successors of a state, and the breadth-first search that builds the graph of states. */
@NullMarked
package dev.podrace.explorer.internal.search;

import org.jspecify.annotations.NullMarked;
