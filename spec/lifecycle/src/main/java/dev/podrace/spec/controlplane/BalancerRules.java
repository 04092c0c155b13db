package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.Variable;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.controlplane.balancer.LoadBalancer;
import dev.podrace.model.controlplane.balancer.NodeFilter;
import dev.podrace.spec.rule.Rule;
import java.util.List;
import java.util.function.Predicate;

/** What must hold of the service controller. */
public final class BalancerRules {
  public static final Rule BACKENDS_DEPEND_ON_NODES_ALONE =
      Rule.safety(
          "backends-depend-on-nodes-alone",
          "Two writes of a load balancer that follow the same listing of nodes name the same"
              + " backends.");

  public static final Rule BALANCERS_CATCH_UP =
      Rule.liveness(
          "balancers-catch-up",
          "In the end each service, and nothing else, has a load balancer, whose backends are the"
              + " nodes that are ready, not cordoned and not excluded.");

  public static final List<Rule> ALL = List.of(BACKENDS_DEPEND_ON_NODES_ALONE, BALANCERS_CATCH_UP);

  /** What each actor last listed, and the backends first written after each listing. */
  private record Writes(
      PersistentMap<String, String> listings, PersistentMap<String, List<String>> backends) {
    Writes after(Event event) {
      if (event.call().method().equals("list")) {
        return event.failed()
            ? this
            : new Writes(listings.with(event.actor(), String.valueOf(event.reply())), backends);
      }
      String listing = listingOf(event);
      return new Writes(
          listings,
          backends.containsKey(listing) ? backends : backends.with(listing, written(event)));
    }

    boolean contradicts(Event write) {
      return !backends.getOrDefault(listingOf(write), written(write)).equals(written(write));
    }

    private String listingOf(Event write) {
      return listings.getOrDefault(write.actor(), "");
    }

    private static List<String> written(Event write) {
      return write.call().argument(0, LoadBalancer.class).backends();
    }
  }

  private BalancerRules() {}

  static void require(
      Model model,
      Variable<Table<Service>> services,
      Shared<View<Node>, Table<Node>> nodes,
      Shared<View<LoadBalancer>, Table<LoadBalancer>> cloud) {
    Predicate<Call> writes = cloud.calls("create", "update");
    Monitor<Writes> earlier =
        model.monitor(
            "backends by listing",
            new Writes(PersistentMap.empty(), PersistentMap.empty()),
            writes.or(nodes.calls("list")),
            (seen, event, before) -> seen.after(event));
    model.never(
        BACKENDS_DEPEND_ON_NODES_ALONE.id(),
        writes,
        (event, before) -> before.get(earlier).contradicts(event));
    model.eventuallyAlways(
        BALANCERS_CATCH_UP.id(),
        state -> state.get(cloud).list().equals(due(state.get(services), state.get(nodes))));
  }

  private static List<LoadBalancer> due(Table<Service> services, Table<Node> nodes) {
    List<String> backends =
        nodes.list().stream()
            .filter(Node::ready)
            .filter(node -> !node.unschedulable())
            .filter(node -> !node.labels().containsKey(NodeFilter.EXCLUDED))
            .map(Node::name)
            .toList();
    return services.list().stream().map(each -> new LoadBalancer(each.name(), backends)).toList();
  }
}
