package dev.podrace.model.port;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ProbeType;

/** Runs one probe. */
@FunctionalInterface
public interface ProbeRunner {
  /** Says whether the probe passed. An exception means that it could not be run: not a failure. */
  boolean probe(ContainerId container, ProbeType type);
}
