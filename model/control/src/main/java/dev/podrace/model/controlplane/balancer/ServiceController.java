package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.controlplane.Wiring;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.util.List;

/** What the controller's passes are handed, which passes there are, and what wakes them. */
public record ServiceController(
    ServiceApi api, Cloud cloud, Blueprint blueprint, Wakeups<ServiceController> wakeups) {
  public static final Wiring<ServiceController> WIRING =
      new Wiring<>(List.of(new SyncServices(), new SyncNodes()), List.of());

  /** The decision of what to create for a service. */
  @FunctionalInterface
  public interface Blueprint {
    /** Returns the service's first load balancer. It must be pure. */
    LoadBalancer draw(String service, List<Node> nodes);
  }

  /** Returns the shipped controller, which creates what the node update path would keep. */
  public static ServiceController of(
      ServiceApi api, Cloud cloud, Wakeups<ServiceController> wakeups) {
    return new ServiceController(api, cloud, NodeFilter::balancerFor, wakeups);
  }

  /** Makes services wake the create path, and nodes the update path. */
  public static void listen(ServiceApi api, Wakeups<ServiceController> wakeups) {
    api.onServicesChanged(() -> wakeups.wake(new SyncServices()));
    api.onNodesChanged(() -> wakeups.wake(new SyncNodes()));
  }

  Retry<ServiceController> retry(Stage<ServiceController> pass) {
    return new Retry<>(wakeups, pass);
  }
}
