package dev.podrace.junit;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Parts of a failure's message. */
final class Messages {
  private Messages() {}

  static String numbered(List<String> lines) {
    return IntStream.range(0, lines.size())
        .mapToObj(i -> String.format(Locale.ROOT, "%3d. %s\n", i + 1, lines.get(i)))
        .collect(Collectors.joining());
  }
}
