/**
 * Where components keep their state. An operation of a component that has cells is exactly one
 * operation of them, and linearizes where that does.
 */
@NullMarked
package dev.podrace.model.cell;

import org.jspecify.annotations.NullMarked;
