package dev.podrace.model;

import dev.podrace.model.driver.Timeline;
import java.time.Duration;

/**
 * A kubelet's time in a test: it stands still until it is advanced. Give it to {@link
 * Kubelet.Builder#clock}. Any thread but the kubelet's own may use it.
 *
 * <p>A kubelet on this clock does all that needs no wait at once, in the background. It runs one
 * pass at a time, in a fixed order, so a port call that blocks holds up everything.
 */
public final class ManualClock {
  final Timeline timeline = new Timeline();

  /** Creates a clock on which no time has passed. */
  public ManualClock() {}

  /** Returns what other drivers need to run on this clock. It is for podrace's own test kits. */
  public Timeline timeline() {
    return timeline;
  }

  /** Returns the time that has passed on this clock. */
  public Duration elapsed() {
    return timeline.now();
  }

  /**
   * Lets time pass. Each wait that ends in it does so in its turn, and the call returns when the
   * kubelet has nothing left to do. With zero, it only waits for that.
   *
   * @throws IllegalArgumentException if the time is negative
   */
  public void advance(Duration time) throws InterruptedException {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the clock cannot go back, but was given " + time);
    }
    timeline.advance(time);
  }
}
