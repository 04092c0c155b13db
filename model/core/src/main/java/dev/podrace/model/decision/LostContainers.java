package dev.podrace.model.decision;

import dev.podrace.model.pod.ContainerState.Terminated;
import dev.podrace.model.pod.ContainerStatus;

/** What the API shows of a container whose end nobody saw. */
public final class LostContainers {
  public static final Terminated UNKNOWN = new Terminated(137, "ContainerStatusUnknown");

  private LostContainers() {}

  /** Returns the status with that end. */
  public static ContainerStatus lost(ContainerStatus status) {
    return new ContainerStatus(
        status.name(),
        status.id(),
        UNKNOWN,
        status.lastState(),
        false,
        false,
        status.restartCount());
  }
}
