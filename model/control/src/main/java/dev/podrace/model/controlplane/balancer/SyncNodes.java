package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.controlplane.InTurn;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.driver.Stage;
import java.util.List;

/** The node update path: points every load balancer at the nodes that should take its traffic. */
public record SyncNodes() implements Stage<ServiceController> {
  @Override
  public Stage<ServiceController> run(ServiceController parts) {
    return parts.retry(this).orEnd(() -> compare(parts));
  }

  private static Stage<ServiceController> compare(ServiceController parts) {
    List<LoadBalancer> present = parts.cloud().list();
    if (present.isEmpty()) {
      return Stage.done();
    }
    List<Node> nodes = parts.nodes().list();
    return InTurn.of(
        present.stream()
            .map(balancer -> NodeFilter.balancerFor(balancer.service(), nodes))
            .filter(wanted -> !present.contains(wanted))
            .map(Update::new)
            .toList());
  }

  private record Update(LoadBalancer wanted) implements Stage<ServiceController> {
    @Override
    public Stage<ServiceController> run(ServiceController parts) {
      return parts.retry(new SyncNodes()).attempt(() -> parts.cloud().update(wanted));
    }
  }
}
