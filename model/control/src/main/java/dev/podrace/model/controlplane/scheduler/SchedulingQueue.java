package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodUid;
import java.util.Map;
import java.util.Optional;

/**
 * The pods that the watch last showed without a node, with a cell for each. Only the watch removes
 * a pod, so no failed attempt can lose one.
 */
public interface SchedulingQueue extends Component<Map<PodUid, PodInfo>> {
  /** Creates a queue that holds these pods. */
  static SchedulingQueue create(Concurrency concurrency, Map<PodUid, PodInfo> pods) {
    return new CellSchedulingQueue(Cells.of(concurrency, pods));
  }

  /** Returns a pod as the watch last showed it, if it is still queued. */
  Optional<PodInfo> get(PodUid uid);

  /** Adds or updates a pod. */
  void put(PodInfo pod);

  /** Removes a pod, if it is there. */
  void remove(PodUid uid);
}
