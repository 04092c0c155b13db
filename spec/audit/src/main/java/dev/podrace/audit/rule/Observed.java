package dev.podrace.audit.rule;

/** One object of a watch. */
public sealed interface Observed permits PodUpdate, EventUpdate {
  /** Returns where it was read. */
  Place place();
}
