package dev.podrace.spec.node;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.spec.check.Rule;
import java.util.List;
import java.util.function.Predicate;

/** Rules about sandboxes' networks and addresses. */
public final class NetworkRules {
  public static final Rule NO_IP_QUERY_DURING_SET_UP =
      Rule.safety(
          "no-ip-query-during-set-up",
          "The network plug-in is not asked for the IP of a sandbox whose set-up this kubelet has begun and not finished.");

  public static final Rule NAMESPACE_IS_USABLE =
      Rule.safety(
          "namespace-is-usable",
          "A network set-up or an IP query is given a usable namespace path, never an empty one.");

  public static final Rule ADDRESS_HAS_A_SANDBOX =
      Rule.safety(
          "address-has-a-sandbox",
          "Every address that is held belongs to a sandbox that the runtime lists.");

  public static final Rule NETWORK_BEFORE_CONTAINERS =
      Rule.safety(
          "network-before-containers",
          "Off the host network, a container starts only in a sandbox that holds an address.");

  public static final Rule DEAD_SANDBOX_FREES_ADDRESS =
      Rule.liveness(
          "dead-sandbox-frees-address",
          "The address of a sandbox that no longer runs is released in the end.");

  static final List<NodeRule> CHECKS =
      List.of(
          new NodeRule(NO_IP_QUERY_DURING_SET_UP, NetworkRules::noQueryDuringSetUp),
          new NodeRule(
              NAMESPACE_IS_USABLE,
              (node, id) ->
                  node.model.never(
                      id,
                      node.network.calls("setUpPod", "podIp"),
                      (event, before) -> event.call().argument(1, String.class).isEmpty())),
          NodeRule.invariant(
              ADDRESS_HAS_A_SANDBOX,
              (node, state) ->
                  state.get(node.network).held().keySet().stream()
                      .allMatch(id -> state.get(node.engine).sandbox(id).isPresent())),
          new NodeRule(NETWORK_BEFORE_CONTAINERS, NetworkRules::networkBeforeContainers),
          NodeRule.inTheEnd(
              DEAD_SANDBOX_FREES_ADDRESS,
              (node, state) ->
                  state.get(node.network).held().keySet().stream()
                      .allMatch(new Facts(node, state)::isRunning)));

  private NetworkRules() {}

  private static void noQueryDuringSetUp(ExploredNode node, String id) {
    Predicate<Call> restart = node.kubelet.restarts();
    Monitor<List<SandboxId>> inSetUp =
        node.model.monitor(
            "sandboxes in set-up",
            List.of(),
            node.engine
                .calls("startSandbox", "stopSandbox")
                .or(node.network.calls("setUpPod"))
                .or(restart),
            (sandboxes, event, before) -> {
              if (restart.test(event.call())) {
                return List.of();
              }
              SandboxId sandbox = event.call().argument(0, SandboxId.class);
              return event.call().method().equals("startSandbox")
                  ? Lists.plus(sandboxes, sandbox)
                  : Lists.without(sandboxes, sandbox::equals);
            });
    node.model.never(
        id,
        node.network.calls("podIp"),
        (event, before) -> before.get(inSetUp).contains(event.call().argument(0, SandboxId.class)));
  }

  private static void networkBeforeContainers(ExploredNode node, String id) {
    ContainerRules.neverStarts(
        node,
        id,
        (facts, container) ->
            !node.specOf(container.id().pod()).hostNetwork()
                && !facts.state().get(node.network).held().containsKey(container.sandbox()));
  }
}
