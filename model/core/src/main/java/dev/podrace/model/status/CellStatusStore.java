package dev.podrace.model.status;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.status.StoredStatus.Progress;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

final class CellStatusStore implements StatusStore {
  private final Cells<PodUid, StoredStatus> statuses;

  CellStatusStore(Cells<PodUid, StoredStatus> statuses) {
    this.statuses = statuses;
  }

  @Override
  public void addPod(Pod pod) {
    // The deletion is left out: the writer asks the API server, which knows better.
    Pod kept =
        Pod.of(pod.uid(), pod.manifest(), pod.source())
            .withStatus(pod.status())
            .atGeneration(pod.generation(), pod.manifest());
    statuses.compute(pod.uid(), known -> new StoredStatus(kept, Progress.ACTIVE));
  }

  @Override
  public boolean updatePod(Pod pod) {
    return update(pod.uid(), stored -> stored.afterEdit(pod));
  }

  @Override
  public void markKilled(PodUid uid, Kill why) {
    update(uid, stored -> stored.with(PodStatuses.killed(stored.pod().status(), why)));
  }

  @Override
  public boolean setPodStatus(PodUid uid, Observation seen) {
    return update(uid, stored -> stored.afterReport(seen));
  }

  @Override
  public void noteStart(ContainerInfo container) {
    update(container.id().pod(), stored -> stored.afterStart(container));
  }

  @Override
  public boolean setContainerStartup(ContainerId container, boolean started) {
    return update(
        container.pod(),
        stored -> stored.with(PodStatuses.started(stored.pod(), container, started)));
  }

  @Override
  public boolean setContainerReadiness(ContainerId container, boolean ready) {
    return update(
        container.pod(), stored -> stored.with(PodStatuses.ready(stored.pod(), container, ready)));
  }

  @Override
  public boolean markStopped(PodUid uid) {
    return update(
        uid, stored -> stored.progress() == Progress.ACTIVE ? stored.in(Progress.STOPPED) : stored);
  }

  @Override
  public boolean terminatePod(PodUid uid, boolean forGood) {
    return update(
        uid,
        stored -> {
          StoredStatus finished = stored.in(Progress.FINISHED);
          return forGood
              ? finished.with(PodStatuses.finalised(stored.pod(), stored.initializedTooLate()))
              : finished;
        });
  }

  @Override
  public Optional<StoredStatus> get(PodUid uid) {
    return statuses.find(uid);
  }

  @Override
  public Optional<ProbeTarget> probeTarget(PodUid uid, String container) {
    return get(uid)
        .filter(stored -> stored.progress() == Progress.ACTIVE)
        .map(StoredStatus::pod)
        .flatMap(pod -> pod.spec().container(container).map(spec -> targetIn(pod, spec)));
  }

  @Override
  public void removePod(PodUid uid) {
    statuses.remove(uid);
  }

  @Override
  public Map<PodUid, StoredStatus> snapshot() {
    return statuses.snapshot();
  }

  private static ProbeTarget targetIn(Pod pod, Container spec) {
    return pod.status()
        .container(spec.name())
        .filter(ContainerStatus::isRunning)
        .map(
            status ->
                new ProbeTarget(pod.name(), spec, status.id(), status.started(), status.ready()))
        .orElseGet(() -> new ProbeTarget(pod.name(), spec, Optional.empty(), false, false));
  }

  private boolean update(PodUid uid, UnaryOperator<StoredStatus> decision) {
    return statuses.computeIfPresent(uid, decision).changed();
  }
}
