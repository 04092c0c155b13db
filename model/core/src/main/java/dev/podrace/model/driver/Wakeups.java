package dev.podrace.model.driver;

import java.time.Duration;

/**
 * How passes start passes. A pass never runs twice at once. A run uses up all the wake-ups that
 * came before it began; one that comes later gives another run.
 */
public interface Wakeups<P> {
  /** Makes the pass run soon. */
  void wake(Stage<P> pass);

  /** Makes the pass run within the delay. Any earlier run uses this wake-up up. */
  void wakeWithin(Duration delay, Stage<P> pass);

  /** Arms the timer named after the pass, in place of any earlier deadline. It wakes the pass. */
  void armTimer(Duration duration, Stage<P> pass);

  /** Disarms the pass's timer. A wake-up that it has already given stays. */
  void cancelTimer(Stage<P> pass);
}
