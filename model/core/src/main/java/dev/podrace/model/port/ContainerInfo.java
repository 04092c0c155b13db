package dev.podrace.model.port;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.SandboxId;

/** A container as a listing shows it. {@code attempt} is its restart count. */
public record ContainerInfo(
    ContainerId id, SandboxId sandbox, String name, int attempt, State state) {
  /** CRI's container states. */
  public enum State {
    CREATED,
    RUNNING,
    EXITED,
    UNKNOWN
  }

  /** Returns a copy in another state. */
  public ContainerInfo in(State next) {
    return new ContainerInfo(id, sandbox, name, attempt, next);
  }
}
