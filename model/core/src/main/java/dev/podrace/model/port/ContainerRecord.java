package dev.podrace.model.port;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Resources;
import java.util.Optional;

/**
 * A container as an inspection shows it. The exit code counts only once it has exited.
 *
 * @param reason the runtime's word for the exit, such as {@code OOMKilled}, or empty if the code
 *     says it all
 * @param requests what is in force, if it has requests and the runtime can change them
 */
public record ContainerRecord(
    ContainerInfo info, String image, int exitCode, String reason, Optional<Resources> requests) {
  /** Describes a container whose runtime gives no reason for an exit, and cannot resize it. */
  public ContainerRecord(ContainerInfo info, String image, int exitCode) {
    this(info, image, exitCode, "", Optional.empty());
  }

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
