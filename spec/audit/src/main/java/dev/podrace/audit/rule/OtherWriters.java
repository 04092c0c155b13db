package dev.podrace.audit.rule;

/** Recognises what the control plane, not the kubelet, has written into a status. */
public final class OtherWriters {
  private OtherWriters() {}

  /** The pod collector fails the pods of a lost node, and leaves the rest of their status as is. */
  static boolean failedByCollector(PodUpdate update) {
    WatchedStatus status = update.status();
    if (!status.phase().equals("Failed")) {
      return false;
    }
    if (status.condition("DisruptionTarget").reason().equals("DeletionByPodGC")) {
      return true;
    }
    // It adds no condition to a pod that was already terminating, which it fails only once the
    // node is not ready. A kubelet would have given a reason.
    return update.metadata().deletionTimestamp() != null
        && status.reason().isEmpty()
        && status.condition("Ready").isFalse()
        && !status.condition("Ready").reason().equals("PodFailed");
  }

  /** The node lifecycle controller clears Ready, and only that, when a kubelet falls silent. */
  public static boolean markedUnreadyWithNode(WatchedStatus status) {
    return status.condition("Ready").isFalse()
        && status.condition("ContainersReady").isTrue()
        && !status.condition("Ready").reason().equals("ReadinessGatesNotReady");
  }
}
