package dev.podrace.stress.component;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Check.Mode;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.process.Alone;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Result.Verdict;
import dev.podrace.stress.verdict.Verdicts;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each operation of each component is atomic, in both implementations.
 *
 * <p>Each is held to a sequential specification, which is plain mutable maps with logic of their
 * own, over up to three pods and a few values.
 *
 * <ul>
 *   <li>{@code pairs} exhausts chosen races of one call against one, or fails. Every operation but
 *       {@code snapshot} is in one.
 *   <li>{@code longer} gives 100 runs to chosen longer races, and to a drawn one of 3 threads with
 *       2 calls each. It covers the cells, the address pool, the volume table and the health
 *       tracker, and at night every component.
 *   <li>{@code stress} gives 300 runs on real threads to all chosen races, and to 4 drawn ones of 2
 *       threads with 4 calls each.
 * </ul>
 *
 * <p>In the locking forms, the model checker takes each call on one of the JDK's tables as one
 * step.
 */
@ExtendWith(Verdicts.Resolver.class)
final class ComponentsIT {
  /** Far more than any pair needs: running into it fails the test. */
  static final int PAIR_RUNS = 50_000;

  static final int LONGER_RUNS = 100;
  private static final int DRAWN_FOR_MODEL = 1;
  private static final int DRAWN_FOR_STRESS = 4;
  private static final int STRESS_RUNS = 300;

  private final Verdicts verdicts;

  ComponentsIT(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  static Stream<Arguments> implementations() {
    return Harnesses.selected()
        .flatMap(
            harness -> Stream.of(Concurrency.values()).map(kind -> Arguments.of(harness, kind)));
  }

  /** By default, only where the synchronization is. The others make one call on their cells. */
  static Stream<Arguments> withLongerScenarios() {
    List<Harness<?, ?>> synchronizing =
        List.of(
            CellsHarness.HARNESS,
            AddressPoolHarness.HARNESS,
            VolumeStatesHarness.HARNESS,
            HealthTrackerHarness.HARNESS);
    return implementations()
        .filter(
            each ->
                Effort.times(1) > 1
                    || System.getProperty("stress.only") != null
                    || synchronizing.contains(each.get()[0]));
  }

  @ParameterizedTest
  @MethodSource("implementations")
  void everyInterleavingOfEachPairIsLinearizable(Harness<?, ?> harness, Concurrency kind) {
    Outcome outcome = harness.check(kind).run(Mode.of(kind), harness.pairs(), PAIR_RUNS);

    expect(Verdict.EXHAUSTED, outcome, harness + ": pairs", kind);
  }

  @ParameterizedTest
  @MethodSource("withLongerScenarios")
  void longerScenariosAreLinearizable(Harness<?, ?> harness, Concurrency kind) {
    List<Scenario> scenarios =
        Lists.concat(harness.longerConflicts(), drawn(harness, DRAWN_FOR_MODEL, 3, 2));

    Outcome outcome = harness.check(kind).run(Mode.of(kind), scenarios, Effort.times(LONGER_RUNS));

    record(outcome, harness + ": longer", kind);
  }

  /** Real threads find what hides from the model checker inside the JDK's atomic methods. */
  @ParameterizedTest
  @MethodSource("implementations")
  @Alone
  void realThreadsGiveLinearizableResults(Harness<?, ?> harness, Concurrency kind) {
    List<Scenario> scenarios =
        Lists.concat(harness.conflicts(), drawn(harness, DRAWN_FOR_STRESS, 2, 4));

    Outcome outcome = harness.check(kind).run(Mode.STRESS, scenarios, Effort.times(STRESS_RUNS));

    record(outcome, harness + ": stress", kind);
  }

  /** Fails if a cell that only the set-up creates is hidden from the model checker. */
  @Test
  void aSearchDoesNotDependOnEarlierScenarios() {
    Check<?> check = CellsHarness.HARNESS.check(Concurrency.LOCKING);
    Scenario creation = Scenario.FRESH.race("increment a", "get a");
    Scenario read = Scenario.given("increment a").race("increment a", "get a");

    List<Integer> runs = check.run(Mode.MODEL, List.of(read, creation, read), PAIR_RUNS).runs();

    assertThat(runs.get(0)).isGreaterThan(2).isEqualTo(runs.get(2));
  }

  private void record(Outcome outcome, String test, Concurrency kind) {
    verdicts.add(outcome.as(test, Variant.of(kind)));
    assertThat(outcome.verdict()).as("%s", outcome.failure()).isNotEqualTo(Verdict.VIOLATED);
  }

  private void expect(Verdict verdict, Outcome outcome, String test, Concurrency kind) {
    record(outcome, test, kind);
    assertThat(outcome.verdict())
        .as("runs of each scenario: %s", outcome.runs())
        .isEqualTo(verdict);
  }

  /** Each starts where some conflict does: on an empty component most calls would do nothing. */
  private static List<Scenario> drawn(
      Harness<?, ?> harness, int count, int threads, int callsEach) {
    Random random = Effort.random(harness + " " + threads);
    List<Scenario> starts = harness.conflicts();
    return Stream.generate(() -> starts.get(random.nextInt(starts.size())))
        .limit(Effort.times(count))
        .map(start -> start.drawn(harness.calls(), threads, callsEach, random))
        .toList();
  }
}
