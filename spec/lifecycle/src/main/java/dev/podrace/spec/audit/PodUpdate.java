package dev.podrace.spec.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One version of a pod's object.
 *
 * @param deleted whether the watch event's type is DELETED; never so in a watch without types
 * @param json the whole object less its managed fields, if the reader was asked to keep it
 */
public record PodUpdate(
    Place place,
    boolean deleted,
    WatchedMetadata metadata,
    WatchedSpec spec,
    WatchedStatus status,
    @Nullable String json)
    implements Observed {

  /** Returns the latest moment that the object names: this version is no older. */
  public Instant time() {
    Instant latest = Times.later(Instant.EPOCH, metadata.deletionRequested());
    latest = Times.later(latest, status.startTime());
    for (WatchedStatus.Condition condition : status.conditions()) {
      latest = Times.later(latest, condition.lastTransitionTime());
    }
    for (WatchedContainer container : status.allContainers()) {
      latest = Times.later(latest, container.state().startedAt());
      latest = Times.later(latest, container.state().finishedAt());
    }
    return latest;
  }
}
