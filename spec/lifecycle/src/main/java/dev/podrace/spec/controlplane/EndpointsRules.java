package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Shared;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.controlplane.endpoints.Endpoint;
import dev.podrace.model.controlplane.endpoints.Endpoints;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.world.ExploredNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What must hold of the endpoints controller. */
public final class EndpointsRules {
  public static final Rule NO_TERMINAL_ENDPOINT =
      Rule.safety(
          "no-terminal-endpoint",
          "A write of endpoints names no pod that was terminal when the controller listed it.");
  public static final Rule ENDPOINTS_CATCH_UP =
      Rule.liveness(
          "endpoints-catch-up",
          "In the end a service's endpoints are its pods that hold an address, each with its own.");

  public static final List<Rule> ALL = List.of(NO_TERMINAL_ENDPOINT, ENDPOINTS_CATCH_UP);

  private EndpointsRules() {}

  static void require(
      ExploredNode node,
      Service service,
      Shared<View<Endpoints>, Table<Endpoints>> endpoints,
      String controller) {
    Monitor<List<PodUid>> terminal =
        node.model.monitor(
            "terminal pods in the controller's list",
            List.of(),
            node.api.calls("listPods"),
            (known, event, before) ->
                event.actor().equals(controller)
                    ? before.get(node.api).list().stream()
                        .filter(pod -> pod.status().phase().isTerminal())
                        .map(Pod::uid)
                        .toList()
                    : known);
    node.model.never(
        NO_TERMINAL_ENDPOINT.id(),
        endpoints.calls("put"),
        (event, before) ->
            event.call().argument(0, Endpoints.class).addresses().stream()
                .anyMatch(each -> before.get(terminal).contains(each.pod())));
    node.model.eventuallyAlways(
        ENDPOINTS_CATCH_UP.id(),
        state -> {
          Map<PodUid, String> due = new HashMap<>();
          state
              .get(node.network)
              .held()
              .forEach(
                  (sandbox, number) -> due.put(sandbox.pod(), PoolNetworkPlugin.addressOf(number)));
          node.pods.stream()
              .filter(pod -> !pod.manifest().labels().equals(service.selector()))
              .forEach(pod -> due.remove(pod.uid()));
          return due.equals(
              addressesIn(state.get(endpoints))
                  .collect(Collectors.toMap(Endpoint::pod, Endpoint::ip)));
        });
  }

  static Stream<Endpoint> addressesIn(Table<Endpoints> table) {
    return table.list().stream().flatMap(each -> each.addresses().stream());
  }
}
