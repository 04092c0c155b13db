/** The embedded cluster's time and memory. */
@NullMarked
package dev.podrace.bench.cluster;

import org.jspecify.annotations.NullMarked;
