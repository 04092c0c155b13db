package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.api.Kind;
import java.util.List;

/** A service's load balancer, and the names of the nodes to which it sends traffic. */
public record LoadBalancer(String service, List<String> backends) {
  public static final Kind<LoadBalancer> KIND = Kind.named("load balancer", LoadBalancer::service);

  /** Sorts the backends, whose order means nothing. */
  public LoadBalancer {
    backends = backends.stream().sorted().toList();
  }
}
