package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/** A range of seeds, and a tally of their verdicts that shows whether the sample was any good. */
final class Sample {
  private final long first = Long.getLong("podrace.firstSeed", 0);
  private final String property;
  private final int size;
  private final Map<String, Integer> judged = new TreeMap<>();
  private final Map<String, Integer> violated = new TreeMap<>();

  /** Takes its size from a system property. */
  Sample(String property, int defaultSize) {
    this.property = property;
    this.size = Integer.getInteger(property, defaultSize);
  }

  long first() {
    return first;
  }

  long end() {
    return first + size;
  }

  void check(long seed, LongConsumer check) {
    try {
      check.accept(seed);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "seed %d fails; repeat it with -Dpodrace.firstSeed=%d -D%s=1%n%s"
              .formatted(seed, seed, property, e),
          e);
    }
  }

  void count(Object kind, boolean broken) {
    judged.merge(kind.toString(), 1, Integer::sum);
    violated.merge(kind.toString(), broken ? 1 : 0, Integer::sum);
  }

  /** Requires each verdict to make up {@code share} of its kind, unless the sample is tiny. */
  void assertBothVerdicts(Object kind, double share) {
    int all = judged.getOrDefault(kind.toString(), 0);
    int broken = violated.getOrDefault(kind.toString(), 0);
    System.out.printf("%d seeds, %s: %d of %d violated%n", size, kind, broken, all);
    if (size >= 100) {
      assertThat((double) broken / all)
          .as("share of %s violated", kind)
          .isBetween(share, 1 - share);
    }
  }
}
