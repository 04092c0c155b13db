package dev.podrace.stress.jcstress;

import dev.podrace.model.cell.Lists;
import dev.podrace.stress.verdict.Result;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Expect;

/** What jcstress has seen, over any number of launches, and what is wrong with that. */
final class Tally {
  /** A variant with fewer samples than this has not really been tested. */
  static final long FLOOR = 1_000;

  /** An outcome reads "variant, what happened". */
  record Seen(String test, String outcome, Expect expect, long count) {
    boolean isOf(String name, Variant variant) {
      return test.equals(name) && outcome.startsWith(variant + ", ");
    }

    boolean isForbidden() {
      return expect != Expect.ACCEPTABLE && expect != Expect.ACCEPTABLE_INTERESTING;
    }
  }

  private final List<String> tests;
  private final List<Seen> seen = new ArrayList<>();
  private final List<String> errors = new ArrayList<>();

  Tally(List<String> tests) {
    this.tests = tests;
  }

  void add(Seen outcome) {
    if (outcome.count() > 0) {
      seen.add(outcome);
    }
  }

  void addError(String message) {
    errors.add(message);
  }

  /** Returns the tests that more time could help: short of samples, or with their twin at large. */
  List<String> unfinished() {
    return tests.stream().filter(test -> !shortfallsOf(test).isEmpty()).toList();
  }

  /** Returns what no further time can mend. */
  List<String> failures() {
    return Stream.concat(
            errors.stream(),
            seen.stream()
                .filter(Seen::isForbidden)
                .map(
                    each -> each.test() + " showed the forbidden outcome '" + each.outcome() + "'"))
        .distinct()
        .toList();
  }

  /** Returns all the reasons to fail the build. */
  List<String> problems() {
    return Lists.concat(
        failures(), tests.stream().flatMap(test -> shortfallsOf(test).stream()).toList());
  }

  /** Returns a row for each variant that has run. */
  List<Result> rows() {
    List<Result> rows = new ArrayList<>();
    for (String test : tests) {
      for (Variant variant : Variant.values()) {
        long samples = count(test, variant, each -> true);
        boolean violated = count(test, variant, each -> each.expect() != Expect.ACCEPTABLE) > 0;
        if (samples > 0) {
          String name = test.substring(Sample.class.getPackageName().length() + 1);
          rows.add(
              new Result(
                  name,
                  "jcstress",
                  variant,
                  violated ? Verdict.VIOLATED : Verdict.SAMPLED,
                  samples));
        }
      }
    }
    return rows;
  }

  private List<String> shortfallsOf(String test) {
    List<String> shortfalls = new ArrayList<>();
    for (Variant variant : List.of(Variant.LOCKING, Variant.LOCK_FREE)) {
      long samples = count(test, variant, each -> true);
      if (samples == 0) {
        shortfalls.add(test + " never ran as " + variant + "; jcstress skips it with under 2 CPUs");
      } else if (samples < FLOOR) {
        shortfalls.add(test + " has only " + samples + " samples as " + variant);
      }
    }
    if (count(test, Variant.BROKEN, each -> each.expect() == Expect.ACCEPTABLE_INTERESTING) == 0) {
      shortfalls.add(test + " never showed its twin's bad outcome");
    }
    return shortfalls;
  }

  private long count(String test, Variant variant, Predicate<Seen> which) {
    return seen.stream()
        .filter(each -> each.isOf(test, variant) && which.test(each))
        .mapToLong(Seen::count)
        .sum();
  }
}
