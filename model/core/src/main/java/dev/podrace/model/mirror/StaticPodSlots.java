package dev.podrace.model.mirror;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A queue for each full name, in order of arrival. Only the pod at its head may start. */
public interface StaticPodSlots extends Component<Map<PodName, List<PodUid>>> {
  /** Creates slots with these queues. */
  static StaticPodSlots create(Concurrency concurrency, Map<PodName, List<PodUid>> queues) {
    return new CellStaticPodSlots(Cells.of(concurrency, queues));
  }

  /** Adds the pod at the end, unless it is in the queue. */
  void enqueue(PodName name, PodUid uid);

  /** Says whether the pod is at the head. */
  boolean mayStart(PodName name, PodUid uid);

  /** Takes the pod out, wherever it stands. Returns the pod that this brings to the head. */
  Optional<PodUid> release(PodName name, PodUid uid);
}
