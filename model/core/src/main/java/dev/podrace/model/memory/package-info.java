/** Ports that keep everything in memory. Each operation is atomic, under the object's monitor. */
@NullMarked
package dev.podrace.model.memory;

import org.jspecify.annotations.NullMarked;
