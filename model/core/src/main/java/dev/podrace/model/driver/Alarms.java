package dev.podrace.model.driver;

import java.time.Duration;

/** A clock that can call back. */
public interface Alarms {
  /** Returns the time, from any origin. */
  Duration now();

  /**
   * Runs the action after the delay, unless what is returned has been run to cancel it. A negative
   * delay counts as none.
   */
  Runnable schedule(Duration delay, Runnable action);
}
