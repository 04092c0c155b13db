package dev.podrace.model.port;

import dev.podrace.model.pod.ContainerId;

/** A container as an inspection shows it. The exit code counts only once it has exited. */
public record ContainerRecord(ContainerInfo info, String image, int exitCode) {
  /** Returns the id in its info. */
  public ContainerId id() {
    return info.id();
  }

  /** Says whether it is in this state. */
  public boolean is(ContainerInfo.State state) {
    return info.state() == state;
  }

  /** Says whether it runs, or cannot be known not to. */
  public boolean mayBeRunning() {
    return is(ContainerInfo.State.RUNNING) || is(ContainerInfo.State.UNKNOWN);
  }
}
