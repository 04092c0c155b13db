package dev.podrace.model.pod;

/** The two moments at which a container's lifecycle hooks run. */
public enum HookType {
  /** Right after the start. Later containers wait for it, and its failure kills the container. */
  POST_START,
  /** Before the stop signal. Its time comes off the grace period. */
  PRE_STOP
}
