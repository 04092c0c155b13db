/**
 * The service controller, which keeps a cloud load balancer for each service and points it at the
 * right nodes. Start at {@link dev.podrace.model.controlplane.balancer.ServiceController}.
 */
@NullMarked
package dev.podrace.model.controlplane.balancer;

import org.jspecify.annotations.NullMarked;
