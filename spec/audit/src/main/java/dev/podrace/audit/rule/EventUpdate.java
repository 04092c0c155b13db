package dev.podrace.audit.rule;

import java.time.Instant;

/**
 * One version of an event, from either event API.
 *
 * @param eventName the event's own name, which its later versions share
 * @param podUid the UID of the pod that it is about; empty if it is about anything else
 * @param container the container that it is about, if any
 * @param first when it first occurred
 * @param last when it last occurred
 * @param count how often it has occurred
 */
public record EventUpdate(
    Place place,
    String eventName,
    String podUid,
    String namespace,
    String podName,
    String container,
    String reason,
    String message,
    Instant first,
    Instant last,
    int count)
    implements Observed {

  /** Returns the pod's "namespace/name". */
  public String podFullName() {
    return WatchedMetadata.fullName(namespace, podName);
  }
}
