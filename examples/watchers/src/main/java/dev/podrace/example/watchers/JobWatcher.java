package dev.podrace.example.watchers;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.stream.Stream;

/**
 * Decides whether a job has failed. The job is the container {@code main}; a proxy runs beside it.
 */
final class JobWatcher {
  private JobWatcher() {}

  /** Wrong: a sidecar that fails is restarted, and the job goes on. */
  static boolean anyContainerFailed(Pod pod) {
    return containers(pod).anyMatch(JobWatcher::failed);
  }

  static boolean mainFailed(Pod pod) {
    return containers(pod)
        .filter(each -> each.getName().equals("main"))
        .anyMatch(JobWatcher::failed);
  }

  private static Stream<ContainerStatus> containers(Pod pod) {
    return Stream.concat(
        pod.getStatus().getInitContainerStatuses().stream(),
        pod.getStatus().getContainerStatuses().stream());
  }

  private static boolean failed(ContainerStatus container) {
    return container.getState().getTerminated() != null
        && container.getState().getTerminated().getExitCode() != 0;
  }
}
