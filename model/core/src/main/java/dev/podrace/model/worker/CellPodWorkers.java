package dev.podrace.model.worker;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class CellPodWorkers implements PodWorkers {
  private final Cells<PodUid, PodWorker> workers;

  CellPodWorkers(Cells<PodUid, PodWorker> workers) {
    this.workers = workers;
  }

  @Override
  public void add(PodWorker worker) {
    workers.compute(worker.pod().uid(), known -> known == null ? worker : known);
  }

  @Override
  public void updatePod(Pod pod) {
    workers.computeIfPresent(pod.uid(), worker -> worker.updated(pod));
  }

  @Override
  public void removePod(PodUid uid) {
    workers.computeIfPresent(uid, PodWorker::outOfConfig);
  }

  @Override
  public void forget(PodUid uid) {
    workers.computeIfPresent(uid, worker -> isPurged(worker) ? null : worker);
  }

  @Override
  public List<PodUid> uids() {
    return workers.keys();
  }

  @Override
  public Optional<ConfiguredPod> configOf(PodUid uid) {
    return workers
        .find(uid)
        .map(worker -> new ConfiguredPod(worker.pod(), worker.removed(), isPurged(worker)));
  }

  @Override
  public Optional<PodWorker> startWork(PodUid uid) {
    return Optional.ofNullable(workers.computeIfPresent(uid, PodWorker::atStartOfWork).after());
  }

  @Override
  public void suspend(PodUid uid, Optional<SyncActions> rest) {
    workers.computeIfPresent(uid, worker -> worker.withSuspended(rest));
  }

  @Override
  public void advance(PodUid uid, PodWorker.State finished) {
    workers.computeIfPresent(uid, worker -> worker.advancedFrom(finished));
  }

  @Override
  public boolean expireGracePeriod(PodUid uid) {
    return workers.computeIfPresent(uid, PodWorker::outOfGrace).changed();
  }

  @Override
  public boolean expireActiveDeadline(PodUid uid) {
    return workers.computeIfPresent(uid, PodWorker::outOfTime).changed();
  }

  @Override
  public boolean kill(PodUid uid, Kill why) {
    return workers.computeIfPresent(uid, worker -> worker.killed(why)).changed();
  }

  @Override
  public boolean isPodTerminationRequested(PodUid uid) {
    return workers.has(uid, worker -> worker.gracePeriod().isPresent());
  }

  @Override
  public boolean shouldPodContainersBeTerminating(PodUid uid) {
    return workers.has(uid, worker -> worker.state() != PodWorker.State.SYNC);
  }

  @Override
  public boolean couldHaveRunningContainers(PodUid uid) {
    return workers.has(uid, PodWorker::couldHaveRunningContainers);
  }

  @Override
  public Map<PodUid, PodWorker> snapshot() {
    return workers.snapshot();
  }

  private static boolean isPurged(PodWorker worker) {
    return worker.state() == PodWorker.State.PURGED;
  }
}
