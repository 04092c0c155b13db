package dev.podrace.model.port;

import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;

/**
 * A sandbox as a listing shows it. It is ready while its holder process runs. The pod's name,
 * source and requests are what it was created with: all that a restarted kubelet knows of an
 * orphan.
 */
public record SandboxInfo(
    SandboxId id,
    PodName podName,
    PodSource source,
    Resources requests,
    int attempt,
    boolean ready) {}
