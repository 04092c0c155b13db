/** Keeps two versions of a static pod from running at once. */
@NullMarked
package dev.podrace.model.mirror;

import org.jspecify.annotations.NullMarked;
