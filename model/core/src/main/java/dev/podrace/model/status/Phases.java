package dev.podrace.model.status;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.util.List;
import java.util.Optional;

/** Decides a pod's phase from its containers' statuses. */
final class Phases {
  private Phases() {}

  static PodPhase of(PodSpec spec, PodStatus status, Observation seen) {
    List<ContainerStatus> apps = status.containerStatuses();
    List<ContainerStatus> inits = statusesOf(spec, status, false);
    List<ContainerStatus> sidecars = statusesOf(spec, status, true);
    if (inits.stream()
        .anyMatch(init -> hasStopped(init) && !init.hasSucceeded() && !isDue(spec, init))) {
      return PodPhase.FAILED;
    }
    boolean sidecarRuns = sidecars.stream().anyMatch(ContainerStatus::isRunning);
    boolean killed = seen.ending() == Observation.Ending.KILLED;
    // An earlier run of a sidecar may have been removed, and the apps have had theirs all the same.
    boolean appsAreOver =
        apps.stream().allMatch(app -> app.isTerminated() && (killed || !isDue(spec, app)));
    if (inits.stream().anyMatch(ContainerStatus::isRunning)
        || (sidecarRuns && !hasAppInReadySandbox(spec, seen.runtime()))
        || (!appsAreOver && status.allContainerStatuses().stream().anyMatch(Phases::hasNeverRun))) {
      return PodPhase.PENDING;
    }
    if (Lists.concat(apps, sidecars).stream().anyMatch(ContainerStatus::isRunning)) {
      return PodPhase.RUNNING;
    }
    boolean allSucceeded = apps.stream().allMatch(ContainerStatus::hasSucceeded);
    if (!killed && apps.stream().anyMatch(app -> isDue(spec, app) || isReplaced(app, seen))) {
      return PodPhase.RUNNING;
    }
    return allSucceeded ? PodPhase.SUCCEEDED : PodPhase.FAILED;
  }

  /** Says whether a container that has stopped is to run again. One that waits counts as failed. */
  private static boolean isDue(PodSpec spec, ContainerStatus stopped) {
    int exitCode =
        stopped.state() instanceof ContainerState.Terminated exit
            ? exit.exitCode()
            : Math.max(1, stopped.lastState().orElseThrow().exitCode());
    return spec.restarts(spec.container(stopped.name()).orElseThrow(), exitCode);
  }

  /** A new image brings a next instance under any policy, and its run is yet to be seen. */
  private static boolean isReplaced(ContainerStatus app, Observation seen) {
    return !app.isTerminated()
        && !seen.startErrors().containsKey(app.name())
        && seen.runtime().instancesOf(app.name()).stream()
            .anyMatch(
                each ->
                    each.is(ContainerInfo.State.CREATED)
                        && app.id().equals(Optional.of(each.id())));
  }

  private static boolean hasStopped(ContainerStatus status) {
    return !status.isRunning() && !hasNeverRun(status);
  }

  private static boolean hasNeverRun(ContainerStatus status) {
    return status.state() instanceof ContainerState.Waiting && status.lastState().isEmpty();
  }

  private static boolean hasAppInReadySandbox(PodSpec spec, RuntimeStatus runtime) {
    Optional<SandboxId> ready =
        runtime
            .newestSandbox()
            .map(SandboxStatus::info)
            .filter(SandboxInfo::ready)
            .map(SandboxInfo::id);
    return spec.containers().stream()
        .flatMap(app -> runtime.instancesOf(app.name()).stream())
        .anyMatch(instance -> ready.equals(Optional.of(instance.info().sandbox())));
  }

  private static List<ContainerStatus> statusesOf(
      PodSpec spec, PodStatus status, boolean sidecars) {
    return spec.initContainers().stream()
        .filter(each -> each.sidecar() == sidecars)
        .flatMap(each -> status.container(each.name()).stream())
        .toList();
  }
}
