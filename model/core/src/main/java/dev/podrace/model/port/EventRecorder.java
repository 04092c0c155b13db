package dev.podrace.model.port;

import dev.podrace.model.pod.PodEvent;

/** Takes events. It must not wait, and may drop them. */
@FunctionalInterface
public interface EventRecorder {
  /** Takes one event. */
  void record(PodEvent event);
}
