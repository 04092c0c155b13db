package dev.podrace.cli.run;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;

/** Prints a run's watch. It is called by one thread at a time. */
interface RunOutput {
  /** The type is a watch's: ADDED, MODIFIED or DELETED. The age is on the node's clock. */
  void pod(String type, Pod pod, Duration age);

  void event(Event event, Duration age);

  /** Nothing more will come. */
  default void finish() {}
}
