package dev.podrace.model.status;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.LostContainers;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Decides a pod's next status. The pod that is handed in carries the previous one. */
final class PodStatuses {
  private PodStatuses() {}

  static PodStatus generate(Pod pod, Observation seen) {
    PodStatus previous = pod.status();
    if (wasRejected(previous)) {
      return previous;
    }
    PodSpec spec = pod.spec();
    PodStatus status =
        new PodStatus(
            previous.phase(),
            previous.reason(),
            List.of(),
            seen.podIp().or(previous::podIp),
            spec.initContainers().stream()
                .map(each -> ContainerStatuses.of(pod, each, seen))
                .toList(),
            spec.containers().stream().map(each -> ContainerStatuses.of(pod, each, seen)).toList(),
            spec.ephemeralContainers().stream()
                .map(each -> ContainerStatuses.of(pod, each, seen).withProbeVerdicts(false, false))
                .toList(),
            Math.max(previous.observedGeneration(), pod.generation()));
    if (!previous.phase().isTerminal()) {
      status =
          seen.ending() == Observation.Ending.PAST_DEADLINE
              ? status.withPhase(PodPhase.FAILED, PodEvent.Reason.DEADLINE_EXCEEDED.apiName())
              : status.withPhase(Phases.of(spec, status, seen), "");
    }
    return Conditions.withOccasional(
        spec, Conditions.generated(spec, status, seen.runtime().hasUsableSandbox()), previous);
  }

  static PodStatus killed(PodStatus status, Kill why) {
    PodStatus failed = status.withPhase(PodPhase.FAILED, why.reason().apiName());
    return status.phase().isTerminal()
        ? status
        : why.isDisruption() ? failed.with(PodCondition.TERMINATED_BY_KUBELET) : failed;
  }

  /** Returns the status as it would be had the containers that came and went been seen to run. */
  static PodStatus withUnseenRuns(
      PodStatus status, List<ContainerInfo> started, RuntimeStatus runtime) {
    List<ContainerId> present = runtime.containers().stream().map(ContainerRecord::id).toList();
    return status.mapContainers(
        shown ->
            Lists.last(started, each -> each.name().equals(shown.name()))
                .filter(each -> !present.contains(each.id()))
                .map(
                    gone ->
                        new ContainerStatus(
                            gone.name(),
                            Optional.of(gone.id()),
                            new ContainerState.Running(),
                            shown.lastState(),
                            false,
                            false,
                            gone.attempt()))
                .orElse(shown));
  }

  /** As upstream, readiness and Initialized follow at the next sync or readiness probe. */
  static PodStatus started(Pod pod, ContainerId id, boolean started) {
    return withVerdict(pod, id, status -> status.withProbeVerdicts(started, status.ready()));
  }

  static PodStatus ready(Pod pod, ContainerId id, boolean ready) {
    PodStatus next =
        withVerdict(
            pod,
            id,
            status -> status.withProbeVerdicts(status.started(), ready && status.started()));
    return next.equals(pod.status()) ? next : Conditions.withReadiness(pod.spec(), next);
  }

  /** Reports an outcome that was never seen as a failure, never as a success. */
  static PodStatus finalised(Pod pod, boolean initializedTooLate) {
    PodStatus status = pod.status();
    if (wasRejected(status)) {
      return status;
    }
    boolean initialized = status.isTrue(PodCondition.INITIALIZED) && !initializedTooLate;
    PodStatus ended =
        status.mapContainers(
            each -> {
              boolean reached =
                  each.id().isPresent()
                      || (initialized && !status.ephemeralContainerStatuses().contains(each));
              return reached && !each.isTerminated() ? LostContainers.lost(each) : each;
            });
    return ended.phase().isTerminal()
        ? ended
        : ended.withPhase(PodPhase.FAILED, "").without(PodCondition.RESIZE_PENDING);
  }

  /** A verdict holds only for the instance that earned it, and only while that runs. */
  private static PodStatus withVerdict(
      Pod pod, ContainerId id, UnaryOperator<ContainerStatus> how) {
    return pod.status()
        .mapContainers(
            each -> each.isRunning() && each.id().equals(Optional.of(id)) ? how.apply(each) : each);
  }

  private static boolean wasRejected(PodStatus status) {
    return status.phase().isTerminal() && status.containerStatuses().isEmpty();
  }
}
