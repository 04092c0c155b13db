package dev.podrace.model.controlplane.endpoints;

import dev.podrace.model.pod.PodUid;

/** A pod's address in a service. Only a {@code ready} one gets traffic. */
public record Endpoint(PodUid pod, String ip, boolean ready) {}
