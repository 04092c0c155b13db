package dev.podrace.example.watchers;

import io.fabric8.kubernetes.api.model.Pod;

/** Decides whether a pod may be sent requests. */
final class Readiness {
  private Readiness() {}

  /** Wrong: the condition is there, and False, from the kubelet's first status on. */
  static boolean hasReadyCondition(Pod pod) {
    return pod.getStatus().getConditions().stream()
        .anyMatch(each -> each.getType().equals("Ready"));
  }

  /** Wrong: a pod stays Ready while it shuts down. */
  static boolean isReady(Pod pod) {
    return pod.getStatus().getConditions().stream()
        .anyMatch(each -> each.getType().equals("Ready") && each.getStatus().equals("True"));
  }

  static boolean isUp(Pod pod) {
    return isReady(pod) && pod.getMetadata().getDeletionTimestamp() == null;
  }
}
