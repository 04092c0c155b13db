/**
 * The scheduler: its cache, its two watches and required anti-affinity. Start at {@link
 * dev.podrace.model.neighbour.scheduler.Scheduler}.
 */
@NullMarked
package dev.podrace.model.neighbour.scheduler;

import org.jspecify.annotations.NullMarked;
