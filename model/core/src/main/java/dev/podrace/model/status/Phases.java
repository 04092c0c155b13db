package dev.podrace.model.status;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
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
    if (spec.restartPolicy() == RestartPolicy.NEVER
        && inits.stream().anyMatch(init -> hasStopped(init) && !init.hasSucceeded())) {
      return PodPhase.FAILED;
    }
    boolean sidecarRuns = sidecars.stream().anyMatch(ContainerStatus::isRunning);
    if (inits.stream().anyMatch(ContainerStatus::isRunning)
        || (sidecarRuns && !hasAppInReadySandbox(spec, seen.runtime()))
        || status.allContainerStatuses().stream().anyMatch(Phases::hasNeverRun)) {
      return PodPhase.PENDING;
    }
    if (Lists.concat(apps, sidecars).stream().anyMatch(ContainerStatus::isRunning)) {
      return PodPhase.RUNNING;
    }
    boolean allSucceeded = apps.stream().allMatch(ContainerStatus::hasSucceeded);
    if (seen.ending() != Observation.Ending.KILLED
        && spec.restartPolicy().restartsAfter(allSucceeded ? 0 : 1)) {
      return PodPhase.RUNNING;
    }
    return allSucceeded ? PodPhase.SUCCEEDED : PodPhase.FAILED;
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
