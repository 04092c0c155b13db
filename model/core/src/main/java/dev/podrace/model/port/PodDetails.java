package dev.podrace.model.port;

import dev.podrace.model.pod.HostPort;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a config source knows of a pod beyond the model's values. It is asked when a pod is added,
 * and must answer from memory: it may neither wait nor fail.
 */
public interface PodDetails {
  /** Every pod can run, and is new. */
  PodDetails NONE = new PodDetails() {};

  /** Returns what the pod needs that this node cannot give. Admission then refuses the pod. */
  default Optional<String> unsupported(PodUid pod) {
    return Optional.empty();
  }

  /** Returns why the pod may not run on this node, whichever other pods are there. */
  default Optional<Refusal> mismatch(PodUid pod) {
    return Optional.empty();
  }

  /**
   * Returns the node's ports that the pod takes. This is also asked of the pods that are there
   * already, and a force-deleted one keeps its ports until it has stopped.
   */
  default List<HostPort> hostPorts(PodUid pod) {
    return List.of();
  }

  /** Returns the time since the pod's start time. It comes off the active deadline. */
  default Duration activeFor(PodUid pod) {
    return Duration.ZERO;
  }
}
