/** The endpoints controller beside a node: its rules and its race. */
@NullMarked
package dev.podrace.spec.neighbour.endpoints;

import org.jspecify.annotations.NullMarked;
