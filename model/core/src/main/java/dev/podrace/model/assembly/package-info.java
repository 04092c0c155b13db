/** The one description of a node, which threads, the explorer and Lincheck all run. */
@NullMarked
package dev.podrace.model.assembly;

import org.jspecify.annotations.NullMarked;
