package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.controlplane.Node;
import java.util.List;

/** Which nodes take a load balancer's traffic. */
public final class NodeFilter {
  /** The label that keeps a node out of every load balancer, whatever its value. */
  public static final String EXCLUDED = "node.kubernetes.io/exclude-from-external-load-balancers";

  private NodeFilter() {}

  /** Returns the load balancer that a service should have among these nodes. */
  public static LoadBalancer balancerFor(String service, List<Node> nodes) {
    return new LoadBalancer(
        service, nodes.stream().filter(NodeFilter::takesTraffic).map(Node::name).toList());
  }

  private static boolean takesTraffic(Node node) {
    return node.ready() && !node.unschedulable() && !node.labels().containsKey(EXCLUDED);
  }
}
