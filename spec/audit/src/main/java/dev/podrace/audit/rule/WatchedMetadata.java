package dev.podrace.audit.rule;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pod's metadata.
 *
 * @param uid the object's UID, or "namespace/name" if that was removed from the file
 * @param deletionTimestamp the deadline of a deletion, not the time at which it was asked for
 * @param configHash for a mirror pod, the UID of its static pod
 */
public record WatchedMetadata(
    String uid,
    String namespace,
    String name,
    String resourceVersion,
    @Nullable Instant deletionTimestamp,
    @Nullable Long deletionGracePeriodSeconds,
    List<String> finalizers,
    boolean mirror,
    String configHash) {
  /** Copies the list. */
  public WatchedMetadata {
    finalizers = List.copyOf(finalizers);
  }

  /** Returns "namespace/name". */
  public String fullName() {
    return fullName(namespace, name);
  }

  static String fullName(String namespace, String name) {
    return namespace.isEmpty() ? name : namespace + "/" + name;
  }

  /** Returns the UID under which the kubelet knows the pod, and which its events carry. */
  public String kubeletUid() {
    return mirror && !configHash.isEmpty() ? configHash : uid;
  }

  /** Returns a moment by which the deletion had been asked for, or null if it has not been. */
  public @Nullable Instant deletionRequested() {
    return deletionTimestamp == null || deletionGracePeriodSeconds == null
        ? deletionTimestamp
        : deletionTimestamp.minusSeconds(deletionGracePeriodSeconds);
  }
}
