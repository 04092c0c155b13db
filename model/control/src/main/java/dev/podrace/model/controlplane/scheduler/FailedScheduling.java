package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.Kind;
import dev.podrace.model.pod.PodUid;

/** The event that shows why a pod last got no node. Nobody watches it, so it wakes nothing. */
public record FailedScheduling(PodUid pod, String message) {
  public static final Kind<FailedScheduling> KIND = Kind.named("event", event -> event.pod.value());
}
