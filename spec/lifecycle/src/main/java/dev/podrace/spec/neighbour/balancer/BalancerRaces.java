package dev.podrace.spec.neighbour.balancer;

import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.balancer.LoadBalancer;
import dev.podrace.model.controlplane.balancer.ServiceController;
import dev.podrace.spec.race.Race;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The service controller's upstream bug. */
public final class BalancerRaces {
  public static final Race TWO_NODE_PREDICATES =
      new Race(
          "lb-two-node-predicates",
          "A load balancer's backends depend on which of two code paths wrote them last",
          List.of("kubernetes/kubernetes#45772", "kubernetes/kubernetes#45773"),
          "The service controller chooses a load balancer's nodes in two places: when it creates"
              + " the load balancer, and when nodes change. Each place has its own filter, and a"
              + " node that is not ready passes only the first. The same nodes therefore give"
              + " different backends, depending on which path ran last.",
          "Both paths use one filter.",
          BalancerRules.BACKENDS_DEPEND_ON_NODES_ALONE,
          new BalancerScenario(
              parts ->
                  new ServiceController(
                      parts.api(), parts.cloud(), BalancerRaces::overUncordoned, parts.wakeups())),
          new BalancerScenario(UnaryOperator.identity()),
          Map.of());

  private BalancerRaces() {}

  private static LoadBalancer overUncordoned(String service, List<Node> nodes) {
    return new LoadBalancer(
        service, nodes.stream().filter(node -> !node.unschedulable()).map(Node::name).toList());
  }
}
