package dev.podrace.model.decision;

import dev.podrace.model.pod.PodCondition;

/** The conditions by which the control plane says why it takes a pod from its node. */
public final class Disruptions {
  /** The scheduler needs the room for a pod of higher priority. */
  public static final PodCondition PREEMPTED = target("PreemptionByScheduler");

  /** Someone has asked the Eviction API, as a drain does. */
  public static final PodCondition EVICTED = target("EvictionByEvictionAPI");

  /** The node has a NoExecute taint that the pod does not tolerate. */
  public static final PodCondition TAINTED = target("DeletionByTaintManager");

  /** The node is gone. The pod is Failed, whatever its containers show. */
  public static final PodCondition COLLECTED = target("DeletionByPodGC");

  /** The node has not been heard from. No other part of the status changes. */
  public static final PodCondition NODE_NOT_READY = new PodCondition(PodCondition.READY, false, "");

  private Disruptions() {}

  private static PodCondition target(String reason) {
    return new PodCondition(PodCondition.DISRUPTION_TARGET, true, reason);
  }
}
