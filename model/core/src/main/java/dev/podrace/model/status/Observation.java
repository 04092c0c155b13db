package dev.podrace.model.status;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.worker.StartError;
import java.util.Map;
import java.util.Optional;

/**
 * What a worker knows when it reports on its pod.
 *
 * @param startErrors why containers that should start have not
 * @param deleting whether the pod has a deletion timestamp
 */
public record Observation(
    RuntimeStatus runtime,
    Optional<String> podIp,
    Map<String, StartError> startErrors,
    boolean deleting,
    Ending ending) {
  /** What the worker knows of the pod's end, beyond what the containers show. */
  public enum Ending {
    NONE,
    /** The pod has outlasted its active deadline. */
    PAST_DEADLINE,
    /** The worker has stopped the pod for good, so that nothing will restart. */
    KILLED
  }

  /** Copies the map. */
  public Observation {
    startErrors = PersistentMap.copyOf(startErrors);
  }
}
