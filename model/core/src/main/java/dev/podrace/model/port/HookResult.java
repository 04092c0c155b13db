package dev.podrace.model.port;

import java.time.Duration;

/** How a lifecycle hook ended. One that ran out of time has failed. */
public record HookResult(boolean succeeded, Duration took) {
  /** A hook that could not be run at all. */
  public static final HookResult NOT_RUN = new HookResult(false, Duration.ZERO);
}
