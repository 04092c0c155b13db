package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.port.PortException;
import java.util.List;

/** Holds load balancers. Each operation is atomic, under its monitor. */
public final class InMemoryCloud implements Cloud {
  private PersistentMap<String, LoadBalancer> balancers = PersistentMap.empty();

  /** Creates a cloud that holds these load balancers. */
  public InMemoryCloud(List<LoadBalancer> contents) {
    for (LoadBalancer balancer : contents) {
      balancers = balancers.with(balancer.service(), balancer);
    }
  }

  /** Returns all that it holds, in the order of the services' names. */
  @Override
  public synchronized List<LoadBalancer> list() {
    return List.copyOf(balancers.values());
  }

  @Override
  public synchronized void create(LoadBalancer balancer) {
    if (balancers.containsKey(balancer.service())) {
      throw new PortException(
          PortException.Kind.CONFLICT, balancer.service() + " already has a load balancer");
    }
    balancers = balancers.with(balancer.service(), balancer);
  }

  @Override
  public synchronized void update(LoadBalancer balancer) {
    if (!balancers.containsKey(balancer.service())) {
      throw new PortException(
          PortException.Kind.NOT_FOUND, balancer.service() + " has no load balancer");
    }
    balancers = balancers.with(balancer.service(), balancer);
  }

  @Override
  public synchronized void delete(String service) {
    balancers = balancers.without(service);
  }
}
