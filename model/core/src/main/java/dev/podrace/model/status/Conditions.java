package dev.podrace.model.status;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import java.util.List;

/** Decides the conditions that the kubelet owns. */
final class Conditions {
  private static final List<String> READINESS =
      List.of(PodCondition.READY, PodCondition.CONTAINERS_READY);

  private Conditions() {}

  static PodStatus generated(PodSpec spec, PodStatus status, boolean sandboxUsable) {
    boolean allReady = allReady(spec, status);
    return status.withConditions(
        List.of(
            new PodCondition(PodCondition.READY_TO_START_CONTAINERS, sandboxUsable, ""),
            initialized(spec, status),
            readiness(PodCondition.READY, status.phase(), allReady),
            readiness(PodCondition.CONTAINERS_READY, status.phase(), allReady),
            new PodCondition(PodCondition.SCHEDULED, true, "")));
  }

  /** Adds the conditions that are there only while they are true. */
  static PodStatus withOccasional(PodSpec spec, PodStatus status, PodStatus previous) {
    if (status.phase().isTerminal()) {
      return previous.conditions().contains(PodCondition.TERMINATED_BY_KUBELET)
          ? status.with(PodCondition.TERMINATED_BY_KUBELET)
          : status;
    }
    boolean resizing =
        spec.allContainers().stream()
            .anyMatch(
                each ->
                    status
                        .container(each.name())
                        .flatMap(ContainerStatus::requests)
                        .filter(inForce -> !inForce.equals(each.requests()))
                        .isPresent());
    PodStatus next =
        previous.condition(PodCondition.RESIZE_PENDING).map(status::with).orElse(status);
    return resizing ? next.with(new PodCondition(PodCondition.RESIZE_IN_PROGRESS, true, "")) : next;
  }

  static PodStatus withReadiness(PodSpec spec, PodStatus status) {
    return status.withConditions(
        Lists.replace(
            status.conditions(),
            each -> READINESS.contains(each.type()),
            each -> readiness(each.type(), status.phase(), allReady(spec, status))));
  }

  /** The last word before a write: terminal is never ready, and Ready needs the gates. */
  static PodStatus toWrite(PodSpec spec, PodStatus local, PodStatus inApi) {
    if (local.phase().isTerminal()) {
      return local.withConditions(
          Lists.replace(
              local.conditions(),
              each -> each.status() && READINESS.contains(each.type()),
              each -> readiness(each.type(), local.phase(), false)));
    }
    boolean gated = !spec.readinessGates().stream().allMatch(inApi::isTrue);
    return local.withConditions(
        Lists.replace(
            local.conditions(),
            each -> gated && each.status() && each.type().equals(PodCondition.READY),
            each -> new PodCondition(each.type(), false, "ReadinessGatesNotReady")));
  }

  private static boolean allReady(PodSpec spec, PodStatus status) {
    return spec.allContainers().stream()
        .filter(each -> !spec.isOrdinaryInit(each))
        .allMatch(each -> status.container(each.name()).filter(ContainerStatus::ready).isPresent());
  }

  private static PodCondition readiness(String type, PodPhase phase, boolean allReady) {
    return switch (phase) {
      case SUCCEEDED -> new PodCondition(type, false, "PodCompleted");
      case FAILED -> new PodCondition(type, false, "PodFailed");
      case PENDING, RUNNING ->
          new PodCondition(type, allReady, allReady ? "" : "ContainersNotReady");
    };
  }

  private static PodCondition initialized(PodSpec spec, PodStatus status) {
    if (status.phase() == PodPhase.SUCCEEDED) {
      return new PodCondition(PodCondition.INITIALIZED, true, "PodCompleted");
    }
    boolean done =
        spec.initContainers().stream().allMatch(each -> isDone(each, status))
            || status.containerStatuses().stream()
                .anyMatch(
                    app -> app.isRunning() || app.isTerminated() || app.lastState().isPresent());
    return new PodCondition(PodCondition.INITIALIZED, done, done ? "" : "ContainersNotInitialized");
  }

  private static boolean isDone(Container init, PodStatus status) {
    return status
        .container(init.name())
        .filter(each -> init.sidecar() ? each.started() : each.hasSucceeded())
        .isPresent();
  }
}
