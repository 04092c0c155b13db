package dev.podrace.cli.report;

import java.util.Comparator;
import java.util.stream.Stream;

/** How a check, or a group of them, has come out. Of several, the one declared last wins. */
public enum Standing {
  RIGHT,
  NOT_RUN,
  INCOMPLETE,
  WRONG;

  /** Returns the worst. Nothing at all has not been run. */
  static Standing of(Stream<Standing> all) {
    return all.max(Comparator.naturalOrder()).orElse(NOT_RUN);
  }
}
