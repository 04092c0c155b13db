package dev.podrace.model.api.tree;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;

/** Converts between the API's times and seconds since 1970. */
public final class Times {
  private Times() {}

  public static String format(long seconds) {
    String text = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).toString();
    return text + (seconds % 60 == 0 ? ":00Z" : "Z");
  }

  /** Returns 0 for what is no time. */
  public static long parse(Tree time) {
    try {
      return time.isText() ? OffsetDateTime.parse(time.text()).toEpochSecond() : 0;
    } catch (DateTimeParseException e) {
      return 0;
    }
  }
}
