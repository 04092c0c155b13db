package dev.podrace.spec.rule;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Rules that what the kubelet says has happened. */
public final class TruthRules {
  public static final Rule STATES_ARE_REAL =
      Rule.safety(
          "states-are-real",
          "A container is reported as running, or with an exit code and reason that are not a guess, only if the runtime has had it so.");
  public static final Rule SUMMARY_MATCHES_CONTAINERS =
      Rule.safety(
          "summary-matches-containers",
          "A status has each container once. It turns Running only when each app container has run, and Initialized only when each init container is done or an app container has run.");
  public static final Rule EVENTS_ARE_TRUE =
      Rule.safety(
          "events-are-true",
          "The events Created, Started and Killing follow what they tell of, and SandboxChanged is only for a pod that has had a sandbox.");
  public static final Rule DETAILS_CATCH_UP =
      Rule.liveness(
          "details-catch-up",
          "In the end a running pod is Initialized, shows its sandbox as ready, has an IP, and shows the exit before each running container as its last state.");

  static final List<NodeRule> CHECKS =
      List.of(
          NodeRule.neverCalls(
              STATES_ARE_REAL,
              Calls.to(ApiServer::patchStatus),
              (facts, call) ->
                  call.argument(2, PodStatus.class).allContainerStatuses().stream()
                      .anyMatch(shown -> isMadeUp(facts, shown))),
          NodeRule.neverCalls(
              SUMMARY_MATCHES_CONTAINERS,
              Calls.to(ApiServer::patchStatus),
              (facts, call) ->
                  facts
                      .targetOf(call)
                      .filter(pod -> !sumsUp(pod, call.argument(2, PodStatus.class)))
                      .isPresent()),
          NodeRule.neverCalls(
              EVENTS_ARE_TRUE,
              call -> call.arguments().stream().anyMatch(PodEvent.class::isInstance),
              (facts, call) -> !isTrue(facts, call.argument(0, PodEvent.class))),
          NodeRule.inTheEnd(
              DETAILS_CATCH_UP,
              (node, state) -> {
                Facts facts = new Facts(node, state);
                return facts.inApi().stream()
                    .allMatch(
                        pod ->
                            pod.status().phase() != PodPhase.RUNNING
                                || facts.isHeldByHook(pod)
                                || showsTheDetails(facts, pod));
              }));

  private TruthRules() {}

  /** The kubelet's own purge takes the evidence away. */
  private static boolean isMadeUp(Facts facts, ContainerStatus shown) {
    return shown
        .id()
        .flatMap(id -> Lists.last(facts.everOf(id.pod()), each -> each.id().equals(id)))
        .filter(
            real ->
                shown.state() instanceof ContainerState.Terminated exit
                    ? !exit.reason().equals("ContainerStatusUnknown")
                        && !(real.is(ContainerInfo.State.EXITED)
                            && real.exitCode() == exit.exitCode()
                            && (real.reason().isEmpty() || real.reason().equals(exit.reason())))
                    : shown.isRunning() && real.is(ContainerInfo.State.CREATED))
        .isPresent();
  }

  private static boolean sumsUp(Pod pod, PodStatus next) {
    if (next.allContainerStatuses().isEmpty()) {
      return next.phase() == PodPhase.FAILED;
    }
    Predicate<ContainerStatus> hasRun =
        each -> !(each.state() instanceof ContainerState.Waiting) || each.lastState().isPresent();
    Predicate<Container> done =
        init ->
            next.container(init.name())
                .filter(each -> init.sidecar() ? hasRun.test(each) : each.hasSucceeded())
                .isPresent();
    boolean turnsRunning =
        next.phase() == PodPhase.RUNNING && pod.status().phase() != PodPhase.RUNNING;
    return next.allContainerStatuses().stream()
            .map(ContainerStatus::name)
            .toList()
            .equals(pod.spec().allContainers().stream().map(Container::name).toList())
        && (!turnsRunning || next.containerStatuses().stream().allMatch(hasRun))
        && (!next.isTrue(PodCondition.INITIALIZED)
            || pod.spec().initContainers().stream().allMatch(done)
            || next.containerStatuses().stream().anyMatch(hasRun));
  }

  private static boolean isTrue(Facts facts, PodEvent event) {
    Supplier<Stream<ContainerRecord>> instances =
        () ->
            facts.everOf(event.pod()).stream()
                .filter(each -> event.container().equals(Optional.of(each.info().name())));
    return switch (event.reason()) {
      case CREATED -> instances.get().findAny().isPresent();
      case STARTED -> instances.get().anyMatch(each -> !each.is(ContainerInfo.State.CREATED));
      case KILLING ->
          instances.get().anyMatch(each -> each.is(ContainerInfo.State.EXITED))
              || facts.containersOf(event.pod()).stream()
                  .anyMatch(each -> each.stopping().isPresent());
      case SANDBOX_CHANGED -> facts.state().get(facts.node().engine).of(event.pod()).serial() > 0;
      default -> true;
    };
  }

  private static boolean showsTheDetails(Facts facts, Pod pod) {
    PodStatus status = pod.status();
    for (ContainerStatus shown :
        Lists.without(status.allContainerStatuses(), each -> !each.isRunning())) {
      Optional<ContainerRecord> before =
          Lists.last(
                  facts.everOf(Facts.runtimeUid(pod)),
                  each ->
                      each.info().name().equals(shown.name())
                          && each.is(ContainerInfo.State.EXITED))
              .filter(each -> !facts.state().get(facts.node().removed).has(each.id()));
      if (before.isPresent()
          && !before
              .map(ContainerRecord::exitCode)
              .equals(shown.lastState().map(ContainerState.Terminated::exitCode))) {
        return false;
      }
    }
    return status.isTrue(PodCondition.INITIALIZED)
        && status.isTrue(PodCondition.READY_TO_START_CONTAINERS)
        && status.podIp().isPresent();
  }
}
