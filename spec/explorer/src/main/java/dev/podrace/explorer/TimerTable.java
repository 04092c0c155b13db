package dev.podrace.explorer;

import java.time.Duration;
import java.util.List;

/** The shared object behind {@link Timers}. */
interface TimerTable {
  /** A timer that cannot fire until those in {@code after} have fired or been disarmed. */
  record Armed(String name, Duration duration, List<String> after) {}

  void arm(String timer, Duration duration);

  void cancel(String timer);

  /** Waits until the turn of the timer has come. */
  void fire(String timer);
}
