package dev.podrace.spec.neighbour.scheduler;

import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.pod.PodUid;
import java.util.Map;

/** Passes every call on, so that a substitute need override only one. */
class ForwardingCache implements SchedulerCache {
  private final SchedulerCache real;

  ForwardingCache(SchedulerCache real) {
    this.real = real;
  }

  @Override
  public void putNode(Node node) {
    real.putNode(node);
  }

  @Override
  public void removeNode(String node) {
    real.removeNode(node);
  }

  @Override
  public void putPod(String node, PodInfo pod) {
    real.putPod(node, pod);
  }

  @Override
  public void removePod(String node, PodUid uid) {
    real.removePod(node, uid);
  }

  @Override
  public void assumePod(String node, PodInfo pod) {
    real.assumePod(node, pod);
  }

  @Override
  public void finishBinding(String node, PodUid uid) {
    real.finishBinding(node, uid);
  }

  @Override
  public void forgetPod(String node, PodUid uid) {
    real.forgetPod(node, uid);
  }

  @Override
  public Map<String, NodeInfo> snapshot() {
    return real.snapshot();
  }
}
