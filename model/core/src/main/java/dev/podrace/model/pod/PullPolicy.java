package dev.podrace.model.pod;

/** When a container's image is pulled. */
public enum PullPolicy {
  ALWAYS,
  IF_NOT_PRESENT,
  NEVER
}
