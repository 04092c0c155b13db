package dev.podrace.model.pod;

/**
 * Why the kubelet ends a pod that nobody has deleted. The pod turns Failed, with the reason.
 *
 * @param isDisruption whether it is not the pod's own doing, so that it gets {@code
 *     DisruptionTarget}
 * @param isUrgent whether the pod gets 1 s, and not its grace period
 */
public record Kill(PodEvent.Reason reason, boolean isDisruption, boolean isUrgent) {
  /** The node is short of memory or disk. */
  public static final Kill NODE_PRESSURE = new Kill(PodEvent.Reason.EVICTED, true, true);

  /** The pod has used more storage than its own limit. */
  public static final Kill STORAGE_LIMIT = new Kill(PodEvent.Reason.EVICTED, false, true);

  /** A critical pod needs the room. */
  public static final Kill PREEMPTION = new Kill(PodEvent.Reason.PREEMPTING, true, false);

  /** The node is about to shut down. */
  public static final Kill SHUTDOWN = new Kill(PodEvent.Reason.TERMINATED, true, false);

  /** Returns the kill of a running pod that a restarted kubelet refuses. */
  public static Kill refusing(PodEvent.Reason reason) {
    return new Kill(reason, false, false);
  }

  /** Returns what the pod's owner is told. */
  public String message() {
    return switch (reason) {
      case EVICTED ->
          isDisruption
              ? "The node was low on resource: memory."
              : "Pod ephemeral local storage usage exceeds the total limit of containers.";
      case PREEMPTING -> "Preempted in order to admit critical pod";
      case TERMINATED -> "Pod was terminated in response to imminent node shutdown.";
      default -> "The node no longer admits the pod";
    };
  }
}
