package dev.podrace.explorer;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The shared object behind {@link Timers}. */
interface TimerTable {
  /** A timer that cannot fire until those in {@code after} have fired or been disarmed. */
  record Armed(String name, Duration duration, List<String> after) {}

  void arm(Map<String, Duration> durations);

  void cancel(String timer);

  /** Fires the timer if its turn has come, and says whether it did. */
  boolean fire(String timer);
}
