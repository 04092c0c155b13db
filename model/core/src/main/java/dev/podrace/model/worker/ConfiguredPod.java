package dev.podrace.model.worker;

import dev.podrace.model.pod.Pod;

/** What the sync loop last told a worker, and whether the worker may be forgotten. */
public record ConfiguredPod(Pod pod, boolean removed, boolean purged) {}
