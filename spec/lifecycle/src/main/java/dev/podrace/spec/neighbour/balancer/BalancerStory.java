package dev.podrace.spec.neighbour.balancer;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Variable;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.balancer.InMemoryServices;
import dev.podrace.model.controlplane.balancer.LoadBalancer;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.neighbour.Story;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells of services, nodes and load balancers. */
final class BalancerStory extends Story {
  private final Variable<InMemoryServices.Contents> api;
  private final Variable<List<LoadBalancer>> cloud;

  BalancerStory(
      Rig<?> rig, Variable<InMemoryServices.Contents> api, Variable<List<LoadBalancer>> cloud) {
    super(rig);
    this.api = api;
    this.cloud = cloud;
  }

  @Override
  protected @Nullable String action(Event event) {
    Call call = event.call();
    return switch (call.method()) {
      case "listServices" -> "lists the services";
      case "listNodes" -> "lists the nodes";
      case "list" -> "lists the load balancers";
      case "putService" -> "creates the service " + call.arguments().get(0);
      case "deleteService" -> "deletes the service " + call.arguments().get(0);
      case "putNode" -> "changes a node: " + brief(call.argument(0, Node.class));
      case "deleteNode" -> "deletes " + call.arguments().get(0);
      case "create" -> "creates the load balancer " + brief(call.argument(0, LoadBalancer.class));
      case "update" ->
          "changes the load balancer to " + brief(call.argument(0, LoadBalancer.class));
      case "delete" -> "deletes the load balancer " + call.arguments().get(0);
      default -> null;
    };
  }

  @Override
  protected @Nullable String reply(Event event) {
    return switch (event.call().method()) {
      case "listServices" -> listed(replied(event, String.class));
      case "listNodes" -> listed(replied(event, Node.class).map(BalancerStory::brief));
      case "list" -> listed(replied(event, LoadBalancer.class).map(BalancerStory::brief));
      default -> null;
    };
  }

  @Override
  public List<String> describe(State state) {
    return List.of(
        "services: " + listed(state.get(api).services().stream()),
        "nodes: " + listed(state.get(api).nodes().stream().map(BalancerStory::brief)),
        "load balancers: " + listed(state.get(cloud).stream().map(BalancerStory::brief)));
  }

  private static String brief(Node node) {
    return node.name()
        + (node.ready() ? " (ready" : " (not ready")
        + (node.unschedulable() ? ", cordoned)" : ")");
  }

  private static String brief(LoadBalancer balancer) {
    return balancer.service() + " (backends: " + listed(balancer.backends().stream()) + ")";
  }
}
