package dev.podrace.stress.across;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.lincheck.Check.Mode;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.process.Alone;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Result.Verdict;
import dev.podrace.stress.verdict.Verdicts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Tests the layers against each other. Lincheck switches threads inside the shipped components, the
 * explorer only between their operations, and yet Lincheck must find no further way to end.
 */
@ExtendWith(Verdicts.Resolver.class)
final class AcrossComponentsIT {
  /** Far more than any pair needs: running into it fails the test. */
  private static final int PAIR_RUNS = 50_000;

  private static final int BOUNDED_RUNS = 100;
  private static final int STRESS_RUNS = 100;

  private static final List<Meeting> LONGER = Lists.plus(WholePasses.ALL, Conflicts.ALL_FOUR);

  private final Verdicts verdicts;

  AcrossComponentsIT(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @ParameterizedTest
  @EnumSource
  void eachPairsConflictEndsInExactlyTheExplorersWays(Concurrency kind) {
    Comparison comparison = new Comparison(Conflicts.PAIRS, Exploration::endingsOf);

    Outcome outcome = comparison.run(Mode.MODEL, start -> start.restoredAs(kind), PAIR_RUNS);

    record(outcome, Conflicts.PAIRS, meeting -> "calls", kind);
    assertThat(outcome.verdict()).as("runs: %s", outcome.runs()).isEqualTo(Verdict.EXHAUSTED);
    assertThat(comparison.reached())
        .allMatch(endings -> endings.size() > 1, "is a race")
        .isEqualTo(comparison.explored());
  }

  @ParameterizedTest
  @EnumSource
  void wholePassesEndOnlyInTheExplorersWays(Concurrency kind) {
    Comparison comparison = new Comparison(LONGER, Exploration::endingsOf);

    Outcome outcome =
        comparison.run(Mode.MODEL, start -> start.restoredAs(kind), Effort.times(BOUNDED_RUNS));

    record(
        outcome, LONGER, meeting -> meeting.equals(Conflicts.ALL_FOUR) ? "calls" : "passes", kind);
    assertThat(comparison.reached()).allMatch(endings -> endings.size() > 1, "is a race");
  }

  /** Here nothing is hidden from the schedule, and no proxy stands before a component. */
  @ParameterizedTest
  @EnumSource
  @Alone
  void wholePassesOnRealThreadsEndOnlyInTheExplorersWays(Concurrency kind) {
    Comparison comparison = new Comparison(WholePasses.ALL, Exploration::endingsOf);

    Outcome outcome =
        comparison.run(Mode.STRESS, start -> start.restoredAs(kind), Effort.times(STRESS_RUNS));

    record(outcome, WholePasses.ALL, meeting -> "stress", kind);
  }

  @Test
  void aComponentThatIsNotAtomicIsCaught() {
    Comparison comparison =
        new Comparison(List.of(WholePasses.TEAR_DOWN_AND_STATUS), Exploration::endingsOf);

    Outcome outcome = comparison.run(Mode.MODEL, NotAtomic::statusStore, 10 * BOUNDED_RUNS);

    verdicts.add(outcome.as("Across: a status stored in three steps", Variant.BROKEN));
    assertThat(outcome.failure()).contains(Comparison.UNEXPLORED, "removePod");
  }

  @Test
  void anExplorerThatMissesInterleavingsIsCaught() {
    Comparison comparison =
        new Comparison(List.of(WholePasses.RELIST_AND_SET_UP), Exploration::serialEndingsOf);

    Outcome outcome =
        comparison.run(Mode.MODEL, start -> start.restoredAs(Concurrency.LOCK_FREE), BOUNDED_RUNS);

    verdicts.add(outcome.as("Across: an explorer with atomic passes", Variant.BROKEN));
    assertThat(outcome.failure()).contains(Comparison.UNEXPLORED);
  }

  /** Adds a row for each cast. Their check is one, so they have its verdict: the weakest. */
  private void record(
      Outcome outcome, List<Meeting> meetings, Function<Meeting, String> grain, Concurrency kind) {
    Map<String, List<Integer>> runs = new TreeMap<>();
    for (int i = 0; i < meetings.size(); i++) {
      String test = "Across " + meetings.get(i) + ": " + grain.apply(meetings.get(i));
      runs.computeIfAbsent(test, any -> new ArrayList<>()).add(outcome.runs().get(i));
    }
    runs.forEach(
        (test, counts) ->
            verdicts.add(new Outcome(outcome.verdict(), counts, "").as(test, Variant.of(kind))));
    assertThat(outcome.failure()).isEmpty();
  }
}
