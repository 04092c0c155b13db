package dev.podrace.model.pleg;

import java.util.Optional;

/** The last inspection of a pod that succeeded, and the error of a later one that did not. */
public record CachedStatus(RuntimeStatus status, Optional<String> error) {
  /** The runtime has nothing of the pod. */
  public static final CachedStatus EMPTY = new CachedStatus(RuntimeStatus.EMPTY, Optional.empty());
}
