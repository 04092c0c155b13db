package dev.podrace.model.status;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;

/** A pod with the kubelet's latest status of it, and how much of that may be published. */
public record StoredStatus(Pod pod, Progress progress) {
  /** How far the pod's worker has come. */
  public enum Progress {
    /** Containers could be running, so a terminal phase is held back. */
    ACTIVE,
    /** Nothing runs or can start. */
    STOPPED,
    /** All is released, so the API object may be deleted. */
    FINISHED
  }

  /** Returns what to write over the API's status, keeping what belongs to others. */
  public PodStatus mergedInto(PodStatus inApi) {
    PodStatus local = pod.status();
    boolean heldBack = local.phase().isTerminal() && progress == Progress.ACTIVE;
    PodStatus merged =
        heldBack || inApi.phase().isTerminal()
            ? local.withPhase(inApi.phase(), inApi.reason())
            : local;
    return Conditions.merged(merged, inApi);
  }

  StoredStatus with(PodStatus status) {
    return new StoredStatus(pod.withStatus(status), progress);
  }
}
