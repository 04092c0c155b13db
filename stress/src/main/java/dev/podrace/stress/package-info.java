/** Evidence that each operation of each component is atomic. See {@code docs/stress.md}. */
@NullMarked
package dev.podrace.stress;

import org.jspecify.annotations.NullMarked;
