/**
 * All the synchronization that components have. Each operation of a component is exactly one
 * operation of its {@link dev.podrace.model.cell.Cells}, and linearizes where that does.
 */
@NullMarked
package dev.podrace.model.cell;

import org.jspecify.annotations.NullMarked;
