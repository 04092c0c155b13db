package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.cell.Lists;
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
    List<Node> nodes = parts.api().listNodes();
    return next(
        present.stream()
            .map(balancer -> NodeFilter.balancerFor(balancer.service(), nodes))
            .filter(wanted -> !present.contains(wanted))
            .toList());
  }

  private static Stage<ServiceController> next(List<LoadBalancer> updates) {
    return updates.isEmpty() ? Stage.done() : new Update(updates.get(0), Lists.rest(updates));
  }

  private record Update(LoadBalancer wanted, List<LoadBalancer> rest)
      implements Stage<ServiceController> {
    @Override
    public Stage<ServiceController> run(ServiceController parts) {
      parts.retry(new SyncNodes()).orSkip(() -> parts.cloud().update(wanted));
      return next(rest);
    }
  }
}
