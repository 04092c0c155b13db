package dev.podrace.model.pod;

/** A container's state as the API shows it. */
public sealed interface ContainerState {
  /** Not running yet, or not again yet. */
  record Waiting(String reason) implements ContainerState {}

  /** Running. */
  record Running() implements ContainerState {}

  /** Exited, or lost. */
  record Terminated(int exitCode, String reason) implements ContainerState {}
}
