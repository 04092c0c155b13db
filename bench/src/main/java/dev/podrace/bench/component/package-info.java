/** The lock-based beside the lock-free implementation of each component, under JMH. */
@NullMarked
package dev.podrace.bench.component;

import org.jspecify.annotations.NullMarked;
