package dev.podrace.model.port;

import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.SandboxId;

/** A sandbox as a listing shows it. It is ready while its holder process runs. */
public record SandboxInfo(
    SandboxId id, PodName podName, PodSource source, int attempt, boolean ready) {}
