package dev.podrace.model.port;

import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.Optional;

/**
 * What a config source knows of a pod beyond the model's values. It is asked once, when the pod is
 * added, and must answer from memory: it may neither wait nor fail.
 */
public interface PodDetails {
  /** Every pod can run, and is new. */
  PodDetails NONE = new PodDetails() {};

  /** Returns what the pod needs that this node cannot give. Admission then refuses the pod. */
  default Optional<String> unsupported(PodUid pod) {
    return Optional.empty();
  }

  /** Returns the time since the pod's start time. It comes off the active deadline. */
  default Duration activeFor(PodUid pod) {
    return Duration.ZERO;
  }
}
