package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.function.Predicate;

/** Rules about sandboxes' networks and addresses. */
public final class NetworkRules {
  public static final Rule NO_IP_QUERY_DURING_SET_UP =
      Rule.safety(
          "no-ip-query-during-set-up",
          "The network plug-in is not asked for the IP of a sandbox whose set-up this kubelet has"
              + " begun and not finished.");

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

  public static final Rule NETWORK_WHILE_RUNNING =
      Rule.safety(
          "network-while-running",
          "Off the host network, a live sandbox holds its address for as long as a container runs"
              + " in it.");
  public static final Rule ADDRESS_OUTLIVES_POD =
      Rule.safety(
          "address-outlives-pod",
          "A pod whose IP this kubelet's relist cached while the pod held it shows an IP when it"
              + " turns terminal, unless someone removed its sandbox.");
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
                      Calls.to(NetworkPlugin::setUpPod).orTo(NetworkPlugin::podIp),
                      (event, before) -> event.call().argument(1, String.class).isEmpty())),
          NodeRule.invariant(
              ADDRESS_HAS_A_SANDBOX,
              (node, state) ->
                  state.get(node.network).held().keySet().stream()
                      .allMatch(id -> state.get(node.engine).sandbox(id).isPresent())),
          new NodeRule(NETWORK_BEFORE_CONTAINERS, NetworkRules::networkBeforeContainers),
          NodeRule.invariant(NETWORK_WHILE_RUNNING, NetworkRules::networkWhileRunning),
          new NodeRule(ADDRESS_OUTLIVES_POD, NetworkRules::addressOutlivesPod),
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
            Calls.to(ProcessHost::startSandbox)
                .orTo(ProcessHost::stopSandbox)
                .orTo(NetworkPlugin::setUpPod)
                .or(restart),
            (sandboxes, event, before) -> {
              if (restart.test(event.call())) {
                return List.of();
              }
              SandboxId sandbox = event.call().argument(0, SandboxId.class);
              return Calls.to(ProcessHost::startSandbox).test(event.call())
                  ? Lists.plus(sandboxes, sandbox)
                  : Lists.without(sandboxes, sandbox::equals);
            });
    node.model.never(
        id,
        Calls.to(NetworkPlugin::podIp),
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

  private static boolean networkWhileRunning(ExploredNode node, State state) {
    Facts facts = new Facts(node, state);
    return state.get(node.engine).containers().stream()
        .filter(EngineState.Instance::isRunning)
        .map(each -> each.info().sandbox())
        .filter(sandbox -> facts.isRunning(sandbox) && !node.specOf(sandbox.pod()).hostNetwork())
        .allMatch(state.get(node.network).held()::containsKey);
  }

  private static void addressOutlivesPod(ExploredNode node, String id) {
    Predicate<Call> restart = node.kubelet.restarts();
    Monitor<List<PodUid>> seen =
        node.model.monitor(
            "pods whose IP a relist has seen",
            List.of(),
            Calls.to(PodCache::set).orTo(PodWorkers::forget).or(restart),
            (pods, event, before) -> {
              if (restart.test(event.call())) {
                return List.of();
              }
              PodUid pod = event.call().argument(0, PodUid.class);
              if (Calls.to(PodWorkers::forget).test(event.call())) {
                return Lists.without(pods, pod::equals);
              }
              RuntimeStatus cached = event.call().argument(1, RuntimeStatus.class);
              // A slow inspection may bring the address of a sandbox that has been replaced.
              return cached.podIp().isEmpty()
                      || pods.contains(pod)
                      || cached.sandboxIds().stream()
                          .noneMatch(before.get(node.network).held()::containsKey)
                  ? pods
                  : Lists.plus(pods, pod).stream().sorted().toList();
            });
    node.model.always(
        id,
        state ->
            state.get(node.api).list().stream()
                .filter(
                    pod ->
                        pod.status().phase().isTerminal()
                            && !pod.status().conditions().contains(Disruptions.COLLECTED)
                            && pod.status().podIp().isEmpty())
                .noneMatch(
                    pod ->
                        state.get(seen).contains(pod.uid())
                            && state.get(node.removed).sandboxes().isEmpty()));
  }
}
