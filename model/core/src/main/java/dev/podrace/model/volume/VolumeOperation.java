package dev.podrace.model.volume;

import dev.podrace.model.port.VolumeMount;

/** One call on the driver. */
public record VolumeOperation(VolumeMount mount, boolean mounting) {}
