package dev.podrace.model.controlplane.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Converts between a set of completion indexes and its text, such as {@code 0,2-4}. */
final class Indexes {
  private Indexes() {}

  /** Leaves out what is no index below the limit. */
  static NavigableSet<Long> parse(String text, long limit) {
    TreeSet<Long> all = new TreeSet<>();
    Matcher range = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?").matcher(text);
    while (range.find()) {
      long last = Long.parseLong(range.group(range.group(2) == null ? 1 : 2));
      LongStream.range(Long.parseLong(range.group(1)), Math.min(last + 1, limit)).forEach(all::add);
    }
    return all;
  }

  static String format(NavigableSet<Long> all) {
    List<String> ranges = new ArrayList<>();
    for (long first : all) {
      if (!all.contains(first - 1)) {
        long last = first;
        while (all.contains(last + 1)) {
          last++;
        }
        ranges.add(first + (last == first ? "" : (last == first + 1 ? "," : "-") + last));
      }
    }
    return String.join(",", ranges);
  }
}
