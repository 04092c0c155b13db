package dev.podrace.junit.internal.pod;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;

/**
 * What the model leaves out of one version of a pod.
 *
 * @param ageOf how long before {@code now} a fact came to be
 */
public record Stamp(long version, Instant now, Function<Fact, Duration> ageOf) {
  /** The age of what is old. It is over the usual periods of retention, a week and a month. */
  public static final Duration DAYS = Duration.ofDays(40);

  /** Returns the real clock's time, to the second as the API has it. */
  public static Instant present() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS);
  }

  Instant timeOf(Fact fact) {
    return now.minus(ageOf.apply(fact));
  }
}
