package dev.podrace.audit.conform;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;

/** How far into a recording a run has come. It is a shared object, so passes can wait on it. */
public interface Cursor {
  /** Returns how many versions have been shown. */
  int position();

  /** Waits until this status is the one that comes next. */
  void awaitTurnOf(PodStatus status);

  /** Moves on if the object is the version that comes next. */
  void see(Pod inApi);
}
