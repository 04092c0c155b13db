/** Sets of vectors as decision diagrams, and their closure under rows. It knows no model. */
@NullMarked
package dev.podrace.explorer.internal.diagram;

import org.jspecify.annotations.NullMarked;
