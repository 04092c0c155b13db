/**
 * The service controller, which keeps a cloud load balancer for each service and points it at the
 * right nodes. Start at {@link dev.podrace.model.controlplane.balancer.ServiceController}.
 *
 * <p>The create path gives each service a load balancer, and deletes those that have no service.
 * The node update path keeps the backends current. Both use one filter: a node takes traffic if it
 * is ready, is not cordoned, and lacks the label {@code
 * node.kubernetes.io/exclude-from-external-load-balancers}. The create path wakes the update path
 * after each attempt, since a node may have changed during it.
 *
 * <p>It leaves out ports, addresses, traffic policies, the service's status and finalizer, and the
 * informers' caches: nodes and services are listed live.
 */
@NullMarked
package dev.podrace.model.controlplane.balancer;

import org.jspecify.annotations.NullMarked;
