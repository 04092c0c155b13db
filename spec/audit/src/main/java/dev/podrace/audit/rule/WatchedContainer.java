package dev.podrace.audit.rule;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A container's status.
 *
 * @param started null where the kubelet does not report it
 */
public record WatchedContainer(
    String name,
    State state,
    State lastState,
    boolean ready,
    @Nullable Boolean started,
    int restartCount,
    String containerId) {

  /** Says whether the present state is running. */
  public boolean isRunning() {
    return state.kind() == Kind.RUNNING;
  }

  /** Says whether {@code started} is reported, and false. */
  public boolean isNotStarted() {
    return started != null && !started;
  }

  /** Says whether nothing in this status shows that the container has ever run. */
  public boolean neverRan() {
    return state.kind() == Kind.WAITING && lastState.kind() == Kind.NONE && restartCount == 0;
  }

  /** Says whether both statuses are about one run of the container. */
  public boolean isSameInstance(WatchedContainer other) {
    return containerId.equals(other.containerId) && restartCount == other.restartCount;
  }

  /** Which field of a state is set. */
  public enum Kind {
    NONE,
    WAITING,
    RUNNING,
    TERMINATED
  }

  /**
   * A present or last state.
   *
   * @param exitCode 0 unless terminated
   */
  public record State(
      Kind kind,
      String reason,
      int exitCode,
      @Nullable Instant startedAt,
      @Nullable Instant finishedAt) {
    public static final State NONE = new State(Kind.NONE, "", 0, null, null);

    /** Says whether this stands in for a container that the kubelet or runtime lost sight of. */
    public boolean isLost() {
      return reason.equals("ContainerStatusUnknown") || reason.equals("Unknown");
    }

    /** Says whether this is an exit that was observed. */
    public boolean isExit() {
      return kind == Kind.TERMINATED && !isLost();
    }
  }
}
