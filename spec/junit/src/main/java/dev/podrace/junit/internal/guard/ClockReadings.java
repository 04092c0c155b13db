package dev.podrace.junit.internal.guard;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a reading of the clock, or a deadline that was worked out from one, by its value. */
final class ClockReadings {
  private static final Duration NEAR = Duration.ofDays(1);
  private static final List<TimeUnit> UNITS =
      List.of(
          TimeUnit.MINUTES,
          TimeUnit.SECONDS,
          TimeUnit.MILLISECONDS,
          TimeUnit.MICROSECONDS,
          TimeUnit.NANOSECONDS);
  private static final Pattern DATED = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T[\\d:.+Z-]+)?");

  private ClockReadings() {}

  /** Says whether a value is a time of about today. An int is too often a hash to tell. */
  @SuppressWarnings("JavaUtilDate") // It is the user's.
  static boolean isOfToday(@Nullable Object value) {
    if (value instanceof Long || value instanceof Double || value instanceof AtomicLong) {
      long number = ((Number) value).longValue();
      return UNITS.stream().anyMatch(unit -> isNear(unit.toSeconds(number)));
    } else if (value instanceof Date date) {
      return isOfToday(date.getTime());
    } else if (value instanceof Calendar calendar) {
      return isOfToday(calendar.getTimeInMillis());
    } else if (value instanceof Temporal time) {
      return time.isSupported(ChronoField.INSTANT_SECONDS)
          ? isNear(time.getLong(ChronoField.INSTANT_SECONDS))
          : isOfToday(time.toString());
    }
    return value instanceof String text
        && DATED.matcher(text).matches()
        && text.startsWith(
            LocalDate.now(text.endsWith("Z") ? ZoneOffset.UTC : ZoneId.systemDefault()).toString());
  }

  /** Says whether a value is one of {@link System#nanoTime}. A round one is a size or a period. */
  static boolean isOfNanoTime(@Nullable Object value) {
    return value instanceof Long number
        && number % 1_000_000 != 0
        && number % (1 << 20) != 0
        && number > TimeUnit.SECONDS.toNanos(1)
        && Math.abs(number - System.nanoTime()) < TimeUnit.HOURS.toNanos(1);
  }

  private static boolean isNear(long epochSecond) {
    long now = Instant.now().getEpochSecond();
    return epochSecond >= now - NEAR.toSeconds() && epochSecond <= now + NEAR.toSeconds();
  }
}
