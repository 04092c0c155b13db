package dev.podrace.model.controlplane.balancer;

import java.util.List;

/**
 * A cloud provider's load balancers. Any call may throw {@link
 * dev.podrace.model.port.PortException}.
 */
public interface Cloud {
  /** Returns the load balancers. */
  List<LoadBalancer> list();

  /** Creates a load balancer. Fails with {@code CONFLICT} if its service has one. */
  void create(LoadBalancer balancer);

  /** Replaces a load balancer's backends. Fails with {@code NOT_FOUND} if there is none. */
  void update(LoadBalancer balancer);

  /** Deletes a service's load balancer, if it has one. */
  void delete(String service);
}
