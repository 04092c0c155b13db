package dev.podrace.model.status;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;
import java.util.Optional;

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

  /** Returns what to patch into the API's status, or nothing if that is up to date. */
  public Optional<PodStatus> patchFor(PodStatus inApi) {
    PodStatus local = pod.status();
    boolean heldBack = local.phase().isTerminal() && progress == Progress.ACTIVE;
    PodStatus merged =
        heldBack || inApi.phase().isTerminal()
            ? local.withPhase(inApi.phase(), inApi.reason())
            : local;
    PodStatus patch = Conditions.toWrite(pod.spec(), merged, inApi);
    // Conditions of other writers are no part of the patch, which would undo their changes.
    boolean known =
        inApi.conditions().containsAll(patch.conditions())
            && inApi.withConditions(patch.conditions()).equals(patch);
    return known ? Optional.empty() : Optional.of(patch);
  }

  StoredStatus with(PodStatus status) {
    return new StoredStatus(pod.withStatus(status), progress);
  }
}
