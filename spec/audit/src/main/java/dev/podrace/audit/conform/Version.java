package dev.podrace.audit.conform;

import dev.podrace.model.pod.PodStatus;

/** One version of a pod's object, in the model's terms. */
record Version(PodStatus status, boolean deleting) {}
