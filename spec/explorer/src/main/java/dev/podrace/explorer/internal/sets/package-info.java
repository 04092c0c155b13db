/** The search that keeps states by the set. */
@NullMarked
package dev.podrace.explorer.internal.sets;

import org.jspecify.annotations.NullMarked;
