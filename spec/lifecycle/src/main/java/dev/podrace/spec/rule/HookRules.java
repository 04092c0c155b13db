package dev.podrace.spec.rule;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Rules about lifecycle hooks. */
public final class HookRules {
  public static final Rule POST_START_HOLDS_BACK =
      Rule.safety(
          "post-start-holds-back",
          "While a container's postStart hook is owed, the kubelet that started it reports nothing new of the pod and starts no other container, unless the pod is to terminate.");
  public static final Rule POST_START_BEFORE_STARTED =
      Rule.safety(
          "post-start-before-started",
          "The API shows a container that has a postStart hook as started, or as ready, only once that hook has succeeded.");
  public static final Rule PRE_STOP_BEFORE_SIGNAL =
      Rule.safety(
          "pre-stop-before-signal",
          "While grace remains, a running container gets its stop signal only after its preStop hook has ended, unless its pod is an orphan.");

  static final List<NodeRule> CHECKS =
      List.of(
          new NodeRule(POST_START_HOLDS_BACK, HookRules::postStartHoldsBack),
          NodeRule.invariant(POST_START_BEFORE_STARTED, HookRules::postStartBeforeStarted),
          new NodeRule(PRE_STOP_BEFORE_SIGNAL, HookRules::preStopBeforeSignal));

  private HookRules() {}

  /** Returns the result of a hook that has ended. */
  static Optional<HookResult> resultOf(EngineState.Instance container, HookType type) {
    return container.hook(type).flatMap(HookRun::result);
  }

  private static void postStartHoldsBack(ExploredNode node, String id) {
    Predicate<Call> starts = Calls.to(ProcessHost::startContainer);
    Monitor<List<ContainerId>> started =
        node.model.monitor(
            "containers with a postStart hook that this kubelet has started",
            List.of(),
            starts.or(node.kubelet.restarts()),
            (known, event, before) -> {
              if (!starts.test(event.call())) {
                return List.of();
              }
              ContainerId container = event.call().argument(0, ContainerId.class);
              return !event.failed()
                      && hooked(node, before, container, HookType.POST_START).isPresent()
                  ? Lists.plus(
                      Lists.without(known, each -> each.pod().equals(container.pod())), container)
                  : known;
            });
    node.model.never(
        id,
        starts.or(Calls.to(StatusStore::setPodStatus)),
        (event, before) -> {
          PodUid pod = Facts.podOf(event.call());
          return before.get(started).stream()
                  .anyMatch(
                      each ->
                          each.pod().equals(pod) && isOwed(node, before, each, HookType.POST_START))
              && !ReportingRules.isToTerminate(node, before, pod);
        });
  }

  private static boolean postStartBeforeStarted(ExploredNode node, State state) {
    return new Facts(node, state)
        .inApi().stream()
            .flatMap(pod -> pod.status().allContainerStatuses().stream())
            .filter(shown -> shown.isRunning() && (shown.started() || shown.ready()))
            .flatMap(
                shown ->
                    hooked(node, state, shown.id().orElseThrow(), HookType.POST_START).stream())
            .allMatch(
                real ->
                    resultOf(real, HookType.POST_START).filter(HookResult::succeeded).isPresent());
  }

  private static void preStopBeforeSignal(ExploredNode node, String id) {
    node.model.never(
        id,
        Calls.to(ProcessHost::beginStopContainer),
        (event, before) -> {
          ContainerId container = event.call().argument(0, ContainerId.class);
          return isOwed(node, before, container, HookType.PRE_STOP)
              && Kills.hasGraceLeft(node, before, container.pod())
              && knowsTheSpec(node, before, container.pod());
        });
  }

  /** A pod that went while the kubelet was down is known only by its sandbox. */
  private static boolean knowsTheSpec(ExploredNode node, State state, PodUid pod) {
    return requireNonNull(state.get(node.workers).get(pod))
        .pod()
        .spec()
        .container(node.specOf(pod).containers().get(0).name())
        .isPresent();
  }

  private static boolean isOwed(
      ExploredNode node, State state, ContainerId container, HookType type) {
    return hooked(node, state, container, type)
        .filter(each -> each.isRunning() && resultOf(each, type).isEmpty())
        .isPresent();
  }

  private static Optional<EngineState.Instance> hooked(
      ExploredNode node, State state, ContainerId container, HookType type) {
    PodSpec spec = node.specOf(container.pod());
    if (spec.allContainers().stream().noneMatch(each -> each.has(type))) {
      return Optional
          .empty(); // Without a look at the state, which the search would have to remember.
    }
    return state
        .get(node.engine)
        .container(container)
        .filter(each -> spec.container(each.info().name()).orElseThrow().has(type));
  }
}
