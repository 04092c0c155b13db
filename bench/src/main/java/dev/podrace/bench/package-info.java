/** The benchmarks that {@code bench/run} starts. */
@NullMarked
package dev.podrace.bench;

import org.jspecify.annotations.NullMarked;
