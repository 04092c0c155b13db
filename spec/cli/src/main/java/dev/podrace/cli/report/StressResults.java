package dev.podrace.cli.report;

import static java.util.Objects.requireNonNull;

import dev.podrace.cli.io.StoredFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The verdicts of Lincheck and jcstress, which the module {@code stress} stores.
 *
 * @param run tells the JVMs of one build from those of an earlier one
 * @param failures the tests that failed, which may have left no row or only right ones
 */
public record StressResults(Origin origin, String run, List<Row> results, List<Failure> failures)
    implements ShardResults<StressResults> {
  static final StoredFormat<StressResults> FORMAT =
      new StoredFormat<>(
          StressResults.class, "podrace-stress-results", 1, "a result file", "mvn verify");

  static final List<String> VARIANTS = List.of("locking", "lock-free", "broken");

  /** Refuses null. */
  public StressResults {
    List.of(origin, run).forEach(Objects::requireNonNull);
    results = List.copyOf(results);
    failures = List.copyOf(failures);
  }

  @Override
  public Optional<String> conflictWith(StressResults other) {
    return Optional.empty();
  }

  /** One test's verdict on one implementation, or on a twin with a planted bug. */
  public record Row(String test, String tool, String variant, String verdict, long runs) {
    /** Refuses a word that the page could not judge. */
    public Row {
      requireNonNull(test);
      Tool.named(tool);
      if (!VARIANTS.contains(variant)
          || !List.of("exhausted", "bounded", "sampled", "violated").contains(verdict)) {
        throw new IllegalArgumentException("unknown: " + variant + " or " + verdict);
      }
    }

    boolean isTwin() {
      return variant.equals("broken");
    }

    Standing standing() {
      return isTwin() == verdict.equals("violated") ? Standing.RIGHT : Standing.WRONG;
    }
  }

  /** A test that failed. */
  public record Failure(String test, String tool) {
    /** Refuses an unknown tool. */
    public Failure {
      requireNonNull(test);
      Tool.named(tool);
    }
  }
}
