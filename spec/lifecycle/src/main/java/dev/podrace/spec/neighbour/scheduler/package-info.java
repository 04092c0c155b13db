/** The scheduler's rules, scenarios and races. */
@NullMarked
package dev.podrace.spec.neighbour.scheduler;

import org.jspecify.annotations.NullMarked;
