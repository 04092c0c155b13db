/**
 * The controllers around the kubelet, a package each, and the little that they share. None of them
 * knows the kubelet except through the API.
 *
 * <p>In the scheduler, the installer, the collector and the balancer, {@code AT_START} lists the
 * passes, and {@code listen} connects the port's changes to them. After a failed call a pass runs
 * again from the top within 1 s. There is no growing back-off and no leader election.
 */
@NullMarked
package dev.podrace.model.controlplane;

import org.jspecify.annotations.NullMarked;
