package dev.podrace.model.pod;

import java.time.Duration;

/** When to probe, and how many equal results in a row change the verdict. */
public record Probe(
    Duration initialDelay, Duration period, int successThreshold, int failureThreshold) {
  /** The API's defaults: no delay, every 10 s, one success, three failures. */
  public static final Probe DEFAULT = new Probe(Duration.ZERO, Duration.ofSeconds(10), 1, 3);

  /** Refuses values that the API server refuses. */
  public Probe {
    if (initialDelay.isNegative() || period.isNegative() || period.isZero()) {
      throw new IllegalArgumentException("a probe needs a positive period and no negative delay");
    }
    if (successThreshold < 1 || failureThreshold < 1) {
      throw new IllegalArgumentException("a probe's thresholds must be at least 1");
    }
  }

  /** Returns a copy with another period. */
  public Probe withPeriod(Duration every) {
    return new Probe(initialDelay, every, successThreshold, failureThreshold);
  }

  /** Returns a copy with another failure threshold. */
  public Probe withFailureThreshold(int failures) {
    return new Probe(initialDelay, period, successThreshold, failures);
  }
}
