/** States as vectors of numbers, and the store that keeps them packed. It knows no model. */
@NullMarked
package dev.podrace.explorer.internal.state;

import org.jspecify.annotations.NullMarked;
