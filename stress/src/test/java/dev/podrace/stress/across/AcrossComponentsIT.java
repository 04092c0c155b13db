package dev.podrace.stress.across;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.across.Comparison.Row;
import dev.podrace.stress.across.Comparison.Table;
import dev.podrace.stress.across.Spotlight.Grain;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.meeting.Exploration;
import dev.podrace.stress.meeting.Meeting;
import dev.podrace.stress.meeting.WholePasses;
import dev.podrace.stress.process.Alone;
import dev.podrace.stress.verdict.Result;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Result.Verdict;
import dev.podrace.stress.verdict.Verdicts;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tests the layers against each other. Lincheck switches threads inside the shipped components, the
 * explorer only between their operations, and yet both must find the same ways to end.
 *
 * <p>An ending is the state of all components and ports, and for each thread the reply to every
 * call, its wake-ups and its events. Two stages conflict if both call one component or port, and at
 * least one changes it. A call on a port is one step, except on the network plug-in.
 *
 * <ul>
 *   <li>{@code stages} exhausts every two stages that conflict, with switches inside components. It
 *       takes one state for all those in which the same stages make the same calls, and at night
 *       every state.
 *   <li>{@code passes} gives whole passes up to 300 runs, with switches between calls.
 *   <li>{@code stress} gives whole passes 100 runs on real threads.
 *   <li>At night, {@code stress.longRuns} runs go to every four stages in which each conflicts with
 *       another, and to whole passes with switches between calls and inside components.
 * </ul>
 *
 * <p>Two twins must be caught: a status store that is not atomic, and an explorer that takes whole
 * stages as steps.
 */
@ExtendWith(Verdicts.Resolver.class)
final class AcrossComponentsIT {
  /** Far more than any two stages need: running into it fails the test. */
  private static final int STAGE_RUNS = 100_000;

  private static final int WHOLE_RUNS = 300;
  private static final int STRESS_RUNS = 100;
  private static final String LONG_RUNS = "stress.longRuns";
  private static final String POSITIVE = "[1-9]\\d*";
  private static final List<Meeting> WHOLE = Lists.plus(WholePasses.PAIRS, WholePasses.ALL_FOUR);

  private final Verdicts verdicts;

  AcrossComponentsIT(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @ParameterizedTest
  @EnumSource
  void stagesThatConflictEndInExactlyTheExplorersWays(Concurrency kind) {
    List<Meeting> stages = ConflictingStages.ofEachShape(WholePasses.PAIRS);
    assertThat(search("stages", stages, Grain.ACCESSES, kind, STAGE_RUNS))
        .isEqualTo(Verdict.EXHAUSTED);
  }

  @ParameterizedTest
  @EnumSource
  void wholePassesEndOnlyInTheExplorersWays(Concurrency kind) {
    search("passes", WHOLE, Grain.CALLS, kind, WHOLE_RUNS);
  }

  @ParameterizedTest
  @EnumSource
  @Alone
  void wholePassesOnRealThreadsEndOnlyInTheExplorersWays(Concurrency kind) {
    Table table =
        new Comparison(WHOLE, Exploration::of)
            .sample(start -> start.restoredAs(kind), Effort.times(STRESS_RUNS));
    record("stress", table, kind, rows -> Verdict.SAMPLED);
  }

  @ParameterizedTest
  @EnumSource
  @EnabledIfSystemProperty(named = LONG_RUNS, matches = POSITIVE)
  void stagesThatConflictDoSoInEveryState(Concurrency kind) {
    List<Meeting> stages = ConflictingStages.inEveryState(WholePasses.PAIRS);
    assertThat(search("stages, every state", stages, Grain.ACCESSES, kind, STAGE_RUNS))
        .isEqualTo(Verdict.EXHAUSTED);
  }

  /** The meetings share the runs. */
  @ParameterizedTest
  @EnumSource
  @EnabledIfSystemProperty(named = LONG_RUNS, matches = POSITIVE)
  void fourStagesAtOnceAsFarAsTheSearchGets(Concurrency kind) {
    List<Meeting> stages = ConflictingStages.ofEachShape(List.of(WholePasses.ALL_FOUR));
    search(
        "stages",
        stages,
        Grain.CALLS,
        kind,
        Math.max(2, Integer.getInteger(LONG_RUNS) / stages.size()));
  }

  static Stream<Arguments> longSearches() {
    return IntStream.range(0, WHOLE.size())
        .boxed()
        .flatMap(
            i ->
                Stream.of(Grain.values())
                    .flatMap(
                        grain ->
                            Stream.of(Concurrency.values())
                                .map(kind -> Arguments.of(i, grain, kind))));
  }

  @ParameterizedTest
  @MethodSource("longSearches")
  @EnabledIfSystemProperty(named = LONG_RUNS, matches = POSITIVE)
  void wholePassesAsFarAsTheSearchGets(int index, Grain grain, Concurrency kind) {
    String test = "passes " + (index + 1) + ", " + grain.name().toLowerCase(Locale.ROOT);
    search(test, List.of(WHOLE.get(index)), grain, kind, Integer.getInteger(LONG_RUNS));
  }

  @Test
  void aComponentThatIsNotAtomicIsCaught() {
    List<Meeting> stages = ConflictingStages.ofEachShape(List.of(WholePasses.DELETION_AND_STATUS));
    Table table =
        new Comparison(stages, Exploration::of)
            .search(Grain.ACCESSES, NotAtomic::statusStore, STAGE_RUNS);
    verdicts.add(table.outcome().as("Across: a status stored in three steps", Variant.BROKEN));
    assertThat(table.outcome().failure()).contains(Comparison.UNEXPLORED, "removePod");
  }

  @Test
  void anExplorerThatMissesInterleavingsIsCaught() {
    List<Meeting> stages = ConflictingStages.ofEachShape(List.of(WholePasses.RELIST_AND_SET_UP));
    Table table =
        new Comparison(stages, Exploration::ofSerialRuns)
            .search(Grain.ACCESSES, start -> start.restoredAs(Concurrency.LOCK_FREE), STAGE_RUNS);
    verdicts.add(table.outcome().as("Across: an explorer with atomic stages", Variant.BROKEN));
    assertThat(table.outcome().failure()).contains(Comparison.UNEXPLORED);
  }

  /** A search that ends must have reached every one of the explorer's endings. */
  private Verdict search(
      String test, List<Meeting> meetings, Grain grain, Concurrency kind, int budget) {
    Table table =
        new Comparison(meetings, Exploration::of)
            .search(grain, start -> start.restoredAs(kind), budget);
    Predicate<Row> ended = row -> row.runs() < budget;
    record(
        test,
        table,
        kind,
        rows -> rows.stream().allMatch(ended) ? Verdict.EXHAUSTED : Verdict.BOUNDED);
    table.rows().stream()
        .filter(ended)
        .forEach(
            row -> assertThat(row.reached()).as("%s", row.meeting()).isEqualTo(row.explored()));
    return table.outcome().verdict();
  }

  /** Adds a row for each cast. A violation ends the check, so it goes to them all. */
  private void record(
      String test, Table table, Concurrency kind, Function<List<Row>, Verdict> verdict) {
    String failure = table.outcome().failure();
    table.rows().stream()
        .collect(Collectors.groupingBy(row -> row.meeting().cast()))
        .forEach(
            (cast, rows) ->
                verdicts.add(
                    new Result(
                        "Across " + cast + ": " + test,
                        "lincheck",
                        Variant.of(kind),
                        failure.isEmpty() ? verdict.apply(rows) : Verdict.VIOLATED,
                        rows.stream().mapToLong(Row::runs).sum())));
    assertThat(failure).isEmpty();
  }
}
