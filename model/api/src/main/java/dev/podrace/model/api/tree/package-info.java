/** Objects of any kind as immutable JSON, and what the store and the controllers read in them. */
@NullMarked
package dev.podrace.model.api.tree;

import org.jspecify.annotations.NullMarked;
