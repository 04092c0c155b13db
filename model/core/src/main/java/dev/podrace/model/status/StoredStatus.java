package dev.podrace.model.status;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ContainerInfo;
import java.util.List;
import java.util.Optional;

/**
 * A pod with the kubelet's latest status of it, and how much of that may be published.
 *
 * @param unreported the {@linkplain StatusStore#noteStart starts} since that status was computed
 * @param initializedTooLate whether initialisation ended only as the pod was stopped, so that no
 *     app container was ever due
 */
public record StoredStatus(
    Pod pod, Progress progress, List<ContainerInfo> unreported, boolean initializedTooLate) {
  /** Describes a pod in which nothing has been started since its status was computed. */
  public StoredStatus(Pod pod, Progress progress) {
    this(pod, progress, List.of(), false);
  }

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
    // Whoever ends the pod first says why.
    boolean marks =
        inApi.phase().isTerminal()
            ? inApi.conditions().contains(PodCondition.TERMINATED_BY_KUBELET)
            : !heldBack;
    // Other writers' conditions are no part of the patch, which would undo their changes. An
    // adopted
    // status has them until the first report.
    List<PodCondition> own =
        merged.conditions().stream()
            .filter(
                each ->
                    PodCondition.OF_THE_KUBELET.contains(each.type())
                        || (marks && each.equals(PodCondition.TERMINATED_BY_KUBELET)))
            .toList();
    PodStatus patch = Conditions.toWrite(pod.spec(), merged.withConditions(own), inApi);
    boolean known =
        inApi.conditions().containsAll(patch.conditions())
            && inApi.conditions().stream()
                .allMatch(
                    each ->
                        !PodCondition.OF_THE_KUBELET.contains(each.type())
                            || patch.conditions().contains(each))
            && inApi.withConditions(patch.conditions()).equals(patch);
    return known ? Optional.empty() : Optional.of(patch);
  }

  StoredStatus with(PodStatus status) {
    return new StoredStatus(pod.withStatus(status), progress, unreported, initializedTooLate);
  }

  StoredStatus afterEdit(Pod edited) {
    PodStatus status = pod.status();
    Optional<PodCondition> pending =
        edited
            .status()
            .condition(PodCondition.RESIZE_PENDING)
            .filter(any -> !status.phase().isTerminal());
    PodStatus next =
        pending.equals(status.condition(PodCondition.RESIZE_PENDING))
            ? status
            : pending.map(status::with).orElse(status.without(PodCondition.RESIZE_PENDING));
    return new StoredStatus(
        pod.atGeneration(edited.generation(), edited.manifest()).withStatus(next),
        progress,
        unreported,
        initializedTooLate);
  }

  StoredStatus afterStart(ContainerInfo started) {
    return new StoredStatus(pod, progress, Lists.plus(unreported, started), initializedTooLate);
  }

  StoredStatus afterReport(Observation seen) {
    Pod known =
        pod.withStatus(PodStatuses.withUnseenRuns(pod.status(), unreported, seen.runtime()));
    PodStatus next = PodStatuses.generate(known, seen);
    boolean tooLate =
        (seen.deleting() || next.phase().isTerminal() || seen.ending() != Observation.Ending.NONE)
            && !pod.spec().initContainers().isEmpty()
            && next.isTrue(PodCondition.INITIALIZED)
            && !pod.status().isTrue(PodCondition.INITIALIZED);
    return new StoredStatus(
        pod.withStatus(next), progress, List.of(), initializedTooLate || tooLate);
  }

  StoredStatus in(Progress next) {
    return new StoredStatus(pod, next, unreported, initializedTooLate);
  }
}
