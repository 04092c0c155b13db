package dev.podrace.stress.verdict;

import dev.podrace.model.component.Concurrency;
import java.util.Locale;

/** One row of the report's Lincheck or jcstress table. */
public record Result(String test, String tool, Variant variant, Verdict verdict, long runs) {
  /** Which code was checked. */
  public enum Variant {
    LOCKING,
    LOCK_FREE,
    BROKEN;

    /** Returns the variant that stands for this shipped implementation. */
    public static Variant of(Concurrency concurrency) {
      return switch (concurrency) {
        case LOCKING -> LOCKING;
        case LOCK_FREE -> LOCK_FREE;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** How much a check has shown. */
  public enum Verdict {
    /** The search of every scenario ended by itself, with no violation. */
    EXHAUSTED,
    /** No violation, but the search of some scenario used up its runs. */
    BOUNDED,
    /** No violation in the schedules that real threads happened to take. */
    SAMPLED,
    /** Some run failed. */
    VIOLATED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
