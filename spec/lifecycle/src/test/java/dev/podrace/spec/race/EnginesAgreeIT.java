package dev.podrace.spec.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Engine;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Verdict;
import dev.podrace.spec.Searches;
import dev.podrace.spec.world.Effort;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The search by the set agrees with the plain one on both variants of the races: every sixteenth,
 * or at night all. A variant that takes it more than {@code podrace.workBySet} is passed over, and
 * printed.
 */
class EnginesAgreeIT {
  private static final boolean NIGHTLY = Boolean.getBoolean("podrace.nightly");
  private static final long MAX_WORK =
      Long.getLong("podrace.workBySet", NIGHTLY ? 50_000_000 : 2_000_000);

  /** Counts are compared up to this many states, which the plain search must list one by one. */
  private static final long MAX_COUNTED = MAX_WORK / 10;

  private static final AtomicInteger TRIED = new AtomicInteger();
  private static final AtomicInteger COMPARED = new AtomicInteger();

  static Stream<Named<Race>> races() {
    List<Race> all = Catalogue.races();
    return all.stream()
        .filter(race -> NIGHTLY || all.indexOf(race) % 16 == 0)
        .map(race -> Named.of(race.id(), race));
  }

  @ParameterizedTest
  @MethodSource("races")
  void bothFindTheBug(Race race) {
    compare(
        race.id() + ", buggy",
        () -> Searches.of(race.buggy(), Effort.DEFAULT).only(race.rule().id()));
  }

  @ParameterizedTest
  @MethodSource("races")
  void bothPassTheShippedCode(Race race) {
    compare(race.id() + ", fixed", () -> Searches.of(race.fixed(), Effort.DEFAULT));
  }

  @AfterAll
  static void manyWereCompared() {
    assertThat(3 * COMPARED.get()).isGreaterThanOrEqualTo(TRIED.get());
  }

  private static void compare(String name, Supplier<Search> searches) {
    TRIED.incrementAndGet();
    Result bySet =
        searches.get().engine(Engine.SETS).giveUpIf(size -> size.work() > MAX_WORK).run();
    if (bySet.verdict() == Verdict.INCOMPLETE) {
      System.out.println(name + ": passed over");
      return;
    }
    COMPARED.incrementAndGet();
    Result plain = searches.get().engine(Engine.PLAIN).run();
    assertThat(bySet.verdict()).as("%s: %s", name, bySet).isEqualTo(plain.verdict());
    assertThat(bySet.rule()).as(name).isEqualTo(plain.rule());
    boolean counted = plain.verdict() == Verdict.HOLDS && bySet.size().states() <= MAX_COUNTED;
    if (counted) {
      Result unreduced = searches.get().engine(Engine.PLAIN).lazyReads(false).run();
      assertThat(bySet.size().states()).as(name).isEqualTo(unreduced.size().states());
    } else if (plain.counterexample().filter(run -> run.loopStart().isEmpty()).isPresent()) {
      assertThat(bySet.counterexample()).as(name).hasToString(plain.counterexample().toString());
    }
    System.out.printf(
        "%s: %s after %d states%s%n",
        name, bySet.verdict(), bySet.size().states(), counted ? ", counted by both" : "");
  }
}
