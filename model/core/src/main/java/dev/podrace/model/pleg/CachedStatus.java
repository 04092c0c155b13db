package dev.podrace.model.pleg;

import java.util.Optional;

/** The last inspection of a pod that succeeded, and the error of a later one that did not. */
public record CachedStatus(RuntimeStatus status, Optional<String> error) {
  /** The runtime has nothing of the pod. */
  public static final CachedStatus EMPTY = new CachedStatus(RuntimeStatus.EMPTY, Optional.empty());

  /** Says whether a sandbox or a container of the pod runs, or cannot be known not to. */
  public boolean mayBeRunning() {
    return error.isPresent()
        || !status.possiblyRunning().isEmpty()
        || status.sandboxes().stream().anyMatch(sandbox -> sandbox.info().ready());
  }
}
