/**
 * Explores every interleaving of ordinary Java code that calls shared objects.
 *
 * <p>Describe a system with a {@link dev.podrace.explorer.Model}, then run a {@link
 * dev.podrace.explorer.Search}. Each call on a shared object is one atomic step, and any other
 * actor may run between two calls.
 */
@NullMarked
package dev.podrace.explorer;

import org.jspecify.annotations.NullMarked;
