/**
 * The scheduler: its cache, its two watches and required anti-affinity. Start at {@link
 * dev.podrace.model.controlplane.scheduler.Scheduler}.
 */
@NullMarked
package dev.podrace.model.controlplane.scheduler;

import org.jspecify.annotations.NullMarked;
