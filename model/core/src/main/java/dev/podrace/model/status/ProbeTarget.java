package dev.podrace.model.status;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodName;
import java.util.Optional;

/** A container as its probes see it. It has an {@code instance} while it is known to run. */
public record ProbeTarget(
    PodName podName,
    Container container,
    Optional<ContainerId> instance,
    boolean started,
    boolean ready) {}
