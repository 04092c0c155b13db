package dev.podrace.spec.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Engine;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Verdict;
import dev.podrace.spec.Searches;
import dev.podrace.spec.world.Effort;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Both variants of every race get the same verdict without lazy reads.
 *
 * <p>That takes up to a thousand times the states. A variant that does not finish within {@code
 * podrace.unreducedStates} is compared at each smaller budget that does, and the output says so.
 */
@EnabledIfSystemProperty(
    named = "podrace.nightly",
    matches = "true",
    disabledReason = "nightly only")
class ReductionsOffIT {
  private static final long MAX_STATES = Long.getLong("podrace.unreducedStates", 40_000_000);

  static Stream<Named<Race>> races() {
    return Catalogue.races().stream().map(race -> Named.of(race.id(), race));
  }

  @ParameterizedTest
  @MethodSource("races")
  void theBugBreaksItsRule(Race race) {
    compare(
        race.id() + ", buggy",
        Verdict.VIOLATED,
        effort -> Searches.of(race.buggy(), effort).only(race.rule().id()));
  }

  @ParameterizedTest
  @MethodSource("races")
  void theShippedCodeKeepsEveryRule(Race race) {
    compare(race.id() + ", fixed", Verdict.HOLDS, effort -> Searches.of(race.fixed(), effort));
  }

  private static void compare(String name, Verdict expected, Function<Effort, Search> searches) {
    Result whole = searches.apply(Effort.DEFAULT).run();
    assertThat(whole.verdict()).as(name).isEqualTo(expected);
    if (agrees(name, whole, searches.apply(Effort.DEFAULT))) {
      return;
    }
    for (int budget = 0; ; budget++) {
      Effort less = new Effort(Effort.DEFAULT.concurrency(), OptionalInt.of(budget), false);
      Result lazy = searches.apply(less).run();
      boolean isWhole = lazy.size().states() == whole.size().states();
      if (isWhole || !agrees(name + ", budget " + budget, lazy, searches.apply(less))) {
        assertThat(budget).as("the budgets at which %s was compared", name).isPositive();
        return;
      }
    }
  }

  /** Fails on another verdict, and returns false if the search does not finish. */
  private static boolean agrees(String name, Result lazy, Search search) {
    Result plain = search.engine(Engine.PLAIN).lazyReads(false).maxStates(MAX_STATES).run();
    System.out.printf(
        "%s: %s after %d states; unreduced %s after %d%n",
        name, lazy.verdict(), lazy.size().states(), plain.verdict(), plain.size().states());
    if (plain.verdict() == Verdict.INCOMPLETE) {
      return false;
    }
    assertThat(plain.verdict()).as("%s: %s", name, plain).isEqualTo(lazy.verdict());
    assertThat(plain.rule()).as(name).isEqualTo(lazy.rule());
    return true;
  }
}
