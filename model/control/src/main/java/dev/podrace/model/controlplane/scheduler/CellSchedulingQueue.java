package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.pod.PodUid;
import java.util.Map;
import java.util.Optional;

/** Both implementations of the queue: they differ only in their cells. */
final class CellSchedulingQueue implements SchedulingQueue {
  private final Cells<PodUid, PodInfo> pods;

  CellSchedulingQueue(Cells<PodUid, PodInfo> pods) {
    this.pods = pods;
  }

  @Override
  public Optional<PodInfo> get(PodUid uid) {
    return pods.find(uid);
  }

  @Override
  public void put(PodInfo pod) {
    pods.compute(pod.uid(), earlier -> pod);
  }

  @Override
  public void remove(PodUid uid) {
    pods.remove(uid);
  }

  @Override
  public Map<PodUid, PodInfo> snapshot() {
    return pods.snapshot();
  }
}
