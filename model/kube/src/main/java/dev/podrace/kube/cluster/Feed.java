package dev.podrace.kube.cluster;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.api.tree.Tree;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One kind's changes, as a chain. A watch holds its place in it and buffers nothing, so a change is
 * forgotten when it is no longer recent and every watch has passed it. The store's monitor guards
 * it.
 */
final class Feed {
  /** How many changes back a watch or a later page of a list may begin. */
  static final int RECENT = 2_000;

  /** A removed object is {@code old}, with the version of its removal. */
  static final class Change {
    final long serial;
    final long version;
    final Tree old;
    final Tree now;
    @Nullable Change next;

    private Change(long serial, long version, Tree old, Tree now) {
      this.serial = serial;
      this.version = version;
      this.old = old;
      this.now = now;
    }
  }

  private Change oldest = new Change(0, 0, Tree.MISSING, Tree.MISSING);
  private Change latest = oldest;

  void add(long version, Tree old, Tree now) {
    latest.next = new Change(latest.serial + 1, version, old, now);
    latest = latest.next;
    if (behind(oldest) > RECENT) {
      oldest = requireNonNull(oldest.next);
    }
  }

  long behind(Change place) {
    return latest.serial - place.serial;
  }

  /** Returns the place after which the changes are newer than the version, if it is still known. */
  Optional<Change> placeOf(long version) {
    Change place = oldest;
    while (place.next != null && place.next.version <= version) {
      place = place.next;
    }
    return Optional.of(place).filter(found -> found.version <= version);
  }
}
