package dev.podrace.model.status;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.ProbeType;
import java.util.Optional;

/** A container as its probes see it. It has an {@code instance} while it is known to run. */
public record ProbeTarget(
    PodName podName,
    Container container,
    Optional<ContainerId> instance,
    boolean started,
    boolean ready) {
  /** Says whether probes of this type run now: startup until it has passed, the others after. */
  public boolean isDue(ProbeType type) {
    return instance.isPresent() && started != (type == ProbeType.STARTUP);
  }
}
