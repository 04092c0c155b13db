package dev.podrace.junit;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a pod's state for the embedded kubelet's error messages. */
final class PodSummary {
  private PodSummary() {}

  static String of(Pod pod) {
    PodStatus status = pod.getStatus();
    if (status == null) {
      return "It has no status.";
    }
    return "It is "
        + status.getPhase()
        + (status.getReason() == null
            ? ""
            : " (" + status.getReason() + ": " + status.getMessage() + ")")
        + (pod.isMarkedForDeletion() ? " and being deleted" : "")
        + containers(pod)
            .map(each -> "; '" + each.getName() + "' " + state(each))
            .collect(Collectors.joining())
        + ".";
  }

  static List<String> names(List<Pod> pods) {
    return pods.stream().map(Cache::metaNamespaceKeyFunc).sorted().toList();
  }

  static boolean backsOff(Pod pod, String container) {
    return containers(pod)
        .filter(each -> container.equals(each.getName()))
        .map(each -> each.getState().getWaiting())
        .anyMatch(waiting -> waiting != null && "CrashLoopBackOff".equals(waiting.getReason()));
  }

  private static Stream<ContainerStatus> containers(Pod pod) {
    PodStatus status = pod.getStatus();
    return status == null
        ? Stream.empty()
        : Stream.concat(
            status.getInitContainerStatuses().stream(), status.getContainerStatuses().stream());
  }

  private static String state(ContainerStatus container) {
    ContainerState state = container.getState();
    if (state.getTerminated() != null) {
      return "has exited with " + state.getTerminated().getExitCode();
    }
    if (state.getWaiting() != null) {
      return "waits in " + state.getWaiting().getReason();
    }
    return Boolean.TRUE.equals(container.getReady())
        ? "runs and is ready"
        : "runs and is not ready";
  }
}
