package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.Parts;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.util.List;

/**
 * What the controller's passes are handed, which passes there are, and what wakes them.
 *
 * @param services those that want a load balancer
 * @param cloud the provider's load balancers, which are created and changed by the store's rules
 */
public record ServiceController(
    View<Service> services,
    View<Node> nodes,
    View<LoadBalancer> cloud,
    Blueprint blueprint,
    Wakeups<ServiceController> wakeups)
    implements Parts<ServiceController> {
  /** The passes that run when it starts. */
  public static final List<Stage<ServiceController>> AT_START =
      List.of(new SyncServices(), new SyncNodes());

  /** The decision of what to create for a service. The shipped one is {@link NodeFilter}'s. */
  @FunctionalInterface
  public interface Blueprint {
    /** Returns the service's first load balancer. It must be pure. */
    LoadBalancer draw(String service, List<Node> nodes);
  }

  /** Makes services wake the create path. */
  public static void listenToServices(View<Service> services, Wakeups<ServiceController> wakeups) {
    services.onChanged(() -> wakeups.wake(new SyncServices()));
  }

  /** Makes nodes wake the update path. */
  public static void listenToNodes(View<Node> nodes, Wakeups<ServiceController> wakeups) {
    nodes.onChanged(() -> wakeups.wake(new SyncNodes()));
  }
}
