package dev.podrace.model.worker;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.cell.Change;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

final class CellBackOffs implements BackOffs {
  private final Cells<PodUid, PodBackOff> pods;

  CellBackOffs(Cells<PodUid, PodBackOff> pods) {
    this.pods = pods;
  }

  @Override
  public Optional<Duration> countExit(String container, ContainerId exited) {
    Change<PodBackOff> change = modify(exited.pod(), pod -> pod.afterExit(container, exited));
    return Optional.ofNullable(change.changed() ? change.after() : null)
        .map(pod -> pod.containers().get(container))
        .filter(BackOff::waiting)
        .map(BackOff::delay);
  }

  @Override
  public List<String> waitingContainers(PodUid uid) {
    PodBackOff pod = pods.getOr(uid, PodBackOff.NONE);
    return PersistentMap.copyOf(pod.containers()).anyValue(BackOff::waiting)
        ? pod.waitingContainers()
        : List.of();
  }

  @Override
  public Duration countFailedPull(PodUid uid, String container) {
    PodBackOff after = requireNonNull(modify(uid, pod -> pod.afterFailedPull(container)).after());
    return BackOff.delayAt(after.failedStart(container).pullLevel());
  }

  @Override
  public boolean isPullWaiting(PodUid uid, String container) {
    FailedStart failed = pods.getOr(uid, PodBackOff.NONE).failedStarts().get(container);
    return failed != null && failed.pullWaiting();
  }

  @Override
  public boolean setStartError(PodUid uid, String container, StartError error) {
    return modify(uid, pod -> pod.afterError(container, error)).changed();
  }

  @Override
  public void clearStartError(PodUid uid, String container) {
    modify(uid, pod -> pod.afterStart(container));
  }

  @Override
  public Map<String, StartError> startErrors(PodUid uid) {
    PodBackOff pod = pods.getOr(uid, PodBackOff.NONE);
    return pod.failedStarts().isEmpty() ? Map.of() : pod.startErrors();
  }

  @Override
  public boolean endWait(PodUid uid, String container) {
    return modify(uid, pod -> pod.afterWait(container)).changed();
  }

  @Override
  public void reset(PodUid uid, String container) {
    modify(uid, pod -> pod.afterLongRun(container));
  }

  @Override
  public boolean setSandboxWaiting(PodUid uid, boolean waiting) {
    return modify(uid, pod -> pod.withSandboxWaiting(waiting)).changed();
  }

  @Override
  public boolean isSandboxWaiting(PodUid uid) {
    return pods.has(uid, PodBackOff::sandboxWaiting);
  }

  @Override
  public void removePod(PodUid uid) {
    pods.remove(uid);
  }

  @Override
  public Map<PodUid, PodBackOff> snapshot() {
    return pods.snapshot();
  }

  private Change<PodBackOff> modify(PodUid uid, UnaryOperator<PodBackOff> decision) {
    return pods.modify(uid, PodBackOff.NONE, decision);
  }
}
