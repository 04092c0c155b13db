package dev.podrace.audit.rule;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Arithmetic on timestamps that may be absent. */
final class Times {
  /** Timestamps are cut to seconds, and a node's clock can be stepped. */
  static final int SLACK_SECONDS = 2;

  private Times() {}

  static Instant later(Instant one, @Nullable Instant other) {
    return other != null && other.isAfter(one) ? other : one;
  }

  static Instant earlier(Instant one, Instant other) {
    return other.isBefore(one) ? other : one;
  }

  static long seconds(Instant from, Instant to) {
    return to.getEpochSecond() - from.getEpochSecond();
  }
}
