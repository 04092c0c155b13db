package dev.podrace.model.pod;

import java.util.Optional;

/** What the API shows of one container. {@code started} and {@code ready} belong to its id. */
public record ContainerStatus(
    String name,
    Optional<ContainerId> id,
    ContainerState state,
    Optional<ContainerState.Terminated> lastState,
    boolean started,
    boolean ready,
    int restartCount,
    Optional<Resources> requests) {
  /** Describes a container that shows no requests. One that runs shows those that are in force. */
  public ContainerStatus(
      String name,
      Optional<ContainerId> id,
      ContainerState state,
      Optional<ContainerState.Terminated> lastState,
      boolean started,
      boolean ready,
      int restartCount) {
    this(name, id, state, lastState, started, ready, restartCount, Optional.empty());
  }

  /** Says whether its state is Running. */
  public boolean isRunning() {
    return state instanceof ContainerState.Running;
  }

  /** Says whether its state is Terminated. */
  public boolean isTerminated() {
    return state instanceof ContainerState.Terminated;
  }

  /** Says whether its state is Terminated with exit code 0. */
  public boolean hasSucceeded() {
    return state instanceof ContainerState.Terminated exit && exit.exitCode() == 0;
  }

  /** Returns a copy with other probe verdicts. */
  public ContainerStatus withProbeVerdicts(boolean isStarted, boolean isReady) {
    return new ContainerStatus(
        name, id, state, lastState, isStarted, isReady, restartCount, requests);
  }
}
