package dev.podrace.model.worker;

import dev.podrace.model.pod.ContainerId;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * How one container's restarts are held back.
 *
 * @param exited the last instance whose exit was counted
 * @param level the exits counted before that one; it stops growing where the delay does
 */
public record BackOff(ContainerId exited, int level, boolean waiting) {
  private static final Duration FIRST_DELAY = Duration.ofSeconds(10);
  private static final Duration LONGEST_DELAY = Duration.ofMinutes(5);

  /** Returns none for the first restart, then 10 s, doubling up to 5 minutes. */
  public Duration delay() {
    return delayAt(level);
  }

  static Duration delayAt(int level) {
    return level == 0
        ? Duration.ZERO
        : Collections.min(List.of(FIRST_DELAY.multipliedBy(1L << (level - 1)), LONGEST_DELAY));
  }

  static int levelAfter(int level) {
    return delayAt(level).equals(LONGEST_DELAY) ? level : level + 1;
  }

  BackOff after(ContainerId instance) {
    return instance.equals(exited) ? this : new BackOff(instance, levelAfter(level), true);
  }
}
