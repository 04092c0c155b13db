package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.pod.PodUid;
import java.util.Map;
import java.util.Optional;

/** Both implementations of the cache: they differ only in their cells. */
final class CellSchedulerCache implements SchedulerCache {
  private final Cells<String, NodeInfo> entries;

  CellSchedulerCache(Cells<String, NodeInfo> entries) {
    this.entries = entries;
  }

  @Override
  public void putNode(Node node) {
    entries.modify(node.name(), NodeInfo.BLANK, entry -> entry.withNode(Optional.of(node)));
  }

  @Override
  public void removeNode(String node) {
    entries.modify(node, NodeInfo.BLANK, entry -> entry.withNode(Optional.empty()));
  }

  @Override
  public void putPod(String node, PodInfo pod) {
    entries.modify(node, NodeInfo.BLANK, entry -> entry.with(pod, NodeInfo.Standing.CONFIRMED));
  }

  @Override
  public void removePod(String node, PodUid uid) {
    entries.modify(node, NodeInfo.BLANK, entry -> entry.without(uid));
  }

  @Override
  public void assumePod(String node, PodInfo pod) {
    entries.modify(node, NodeInfo.BLANK, entry -> entry.assuming(pod));
  }

  @Override
  public void finishBinding(String node, PodUid uid) {
    entries.modify(node, NodeInfo.BLANK, entry -> entry.bound(uid));
  }

  @Override
  public void forgetPod(String node, PodUid uid) {
    entries.modify(node, NodeInfo.BLANK, entry -> entry.forgetting(uid));
  }

  @Override
  public Map<String, NodeInfo> snapshot() {
    return entries.snapshot();
  }
}
