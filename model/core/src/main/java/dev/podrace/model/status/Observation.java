package dev.podrace.model.status;

import dev.podrace.model.pleg.RuntimeStatus;
import java.util.List;
import java.util.Optional;

/**
 * What a worker knows when it reports on its pod.
 *
 * @param backingOff the containers whose restart is held back
 * @param deleting whether the pod has a deletion timestamp
 * @param killed whether the worker has stopped the pod for good, so that nothing will restart
 */
public record Observation(
    RuntimeStatus runtime,
    Optional<String> podIp,
    List<String> backingOff,
    boolean deleting,
    boolean killed) {
  /** Copies the list. */
  public Observation {
    backingOff = List.copyOf(backingOff);
  }
}
