package dev.podrace.model.prober;

import dev.podrace.model.pod.ContainerId;

/**
 * The results in a row that went against a probe's verdict on one instance.
 *
 * @param failed whether a startup or liveness probe has reached its threshold, which is final
 */
public record ProbeRun(ContainerId instance, int against, boolean failed) {}
