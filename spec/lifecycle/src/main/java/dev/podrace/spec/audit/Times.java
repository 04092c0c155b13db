package dev.podrace.spec.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Arithmetic on timestamps that may be absent. */
final class Times {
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
