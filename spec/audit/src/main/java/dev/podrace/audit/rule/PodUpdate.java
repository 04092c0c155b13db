package dev.podrace.audit.rule;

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
  private static final int LONGEST_VERSION = 18;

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

  /** Files overlap, or come out of order: what follows an older version is a history of its own. */
  public boolean startsAnewAfter(PodUpdate last) {
    return isOlderThan(last) || isNamesake(this, last);
  }

  boolean hasUid() {
    return !metadata.uid().endsWith("/" + metadata.name());
  }

  /** Where the UIDs were removed from a file, only a deletion tells a pod from its successor. */
  private static boolean isNamesake(PodUpdate update, PodUpdate last) {
    return !update.hasUid()
        && last.metadata().deletionTimestamp() != null
        && update.metadata().deletionTimestamp() == null;
  }

  /** The versions of one object are numbers that grow; any others are taken in the order given. */
  boolean isOlderThan(PodUpdate other) {
    return version() >= 0 && version() < other.version();
  }

  /** Returns the resource version, or -1 if that is not a number. */
  public long version() {
    String text = metadata.resourceVersion();
    boolean isNumber =
        !text.isEmpty()
            && text.length() <= LONGEST_VERSION
            && text.chars().allMatch(c -> c >= '0' && c <= '9');
    return isNumber ? Long.parseLong(text) : -1;
  }
}
