package dev.podrace.model.mirror;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class CellStaticPodSlots implements StaticPodSlots {
  private final Cells<PodName, List<PodUid>> queues;

  CellStaticPodSlots(Cells<PodName, List<PodUid>> queues) {
    this.queues = queues;
  }

  @Override
  public void enqueue(PodName name, PodUid uid) {
    queues.modify(name, List.of(), queue -> queue.contains(uid) ? queue : Lists.plus(queue, uid));
  }

  @Override
  public boolean mayStart(PodName name, PodUid uid) {
    return queues.getOr(name, List.of()).indexOf(uid) == 0;
  }

  @Override
  public Optional<PodUid> release(PodName name, PodUid uid) {
    return Optional.ofNullable(
            queues.modify(name, List.of(), queue -> Lists.without(queue, uid::equals)).before())
        .filter(queue -> queue.indexOf(uid) == 0)
        .flatMap(queue -> queue.stream().skip(1).findFirst());
  }

  @Override
  public Map<PodName, List<PodUid>> snapshot() {
    return queues.snapshot();
  }
}
