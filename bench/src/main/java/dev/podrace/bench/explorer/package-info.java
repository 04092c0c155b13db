/** The explorer's benchmarks. Each class with a {@code main} is behind a script of bench/parts. */
@NullMarked
package dev.podrace.bench.explorer;

import org.jspecify.annotations.NullMarked;
