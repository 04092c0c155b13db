package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.explorer.internal.search.Memory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The search by the set on models that no other can finish, and the choice between the two. */
class EnginesIT {
  private static final int TOP = 4;

  private final Model model = new Model(0);
  private final List<Shared<Register<Integer>, Integer>> counters = new ArrayList<>();
  private final List<Actor> actors = new ArrayList<>();

  /** Each counts to {@link #TOP} by itself, so there are 5 to the power of {@code count} states. */
  private EnginesIT counting(int count) {
    for (int i = 0; i < count; i++) {
      counters.add(model.register("counter " + i, 0));
      Register<Integer> counter = counters.get(i).proxy();
      actors.add(
          model
              .actor("actor " + i, () -> counter.set(Math.min(TOP, counter.get() + 1)))
              .periodic()
              .atomic());
    }
    return this;
  }

  @Test
  void aLargeSearchIsFinishedByTheSetWithTheExactCount() {
    counting(20);
    counters.forEach(
        counter -> model.eventuallyAlways("all end", state -> state.get(counter) == TOP));

    Result result = new Search(model).run();

    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.size().engine()).isEqualTo(Engine.SETS);
    assertThat(result.size().states()).isEqualTo(95_367_431_640_625L);
    assertThat(result.size().transitions()).isEqualTo(95_367_431_640_625L / 5 * 4 * 20);
  }

  @Test
  void aSmallSearchStaysPlain() {
    counting(7);

    Progress size = new Search(model).run().size();

    assertThat(size.engine()).isEqualTo(Engine.PLAIN);
    assertThat(size.work()).isEqualTo(4 * 78_125 + size.transitions());
  }

  @Test
  void aCountThatPassesALongStopsThere() {
    counting(30);

    assertThat(new Search(model).engine(Engine.SETS).run().size().states())
        .isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aDeepViolationGetsAShortestRun() {
    counting(14);
    model.always(
        "some are not done",
        state -> counters.stream().anyMatch(counter -> state.get(counter) < TOP));

    Counterexample run = new Search(model).run().counterexample().orElseThrow();

    assertThat(run.steps().stream().filter(Step::writes)).hasSize(14 * TOP);
    Counterexamples.assertReplays(run, model);
  }

  @Test
  void aDeepEndThatBreaksALivenessRuleIsFound() {
    counting(14);
    model.eventuallyAlways("the first stays low", state -> state.get(counters.get(0)) < TOP);

    Counterexample run = new Search(model).run().counterexample().orElseThrow();

    assertThat(run.loopStart()).isPresent();
    Counterexamples.assertReplays(run, model);
  }

  @Test
  void threadsChangeNeitherTheCountsNorTheWork() {
    Progress alone = afterSomeTurns(1);
    Progress together = afterSomeTurns(3);

    assertThat(alone.work()).isNotEqualTo(4 * alone.states() + alone.transitions());
    assertThat(together).usingRecursiveComparison().ignoringFields("elapsed").isEqualTo(alone);
  }

  private static Progress afterSomeTurns(int threads) {
    return new Search(TwoPhaseCommit.model(8, 8))
        .threads(threads)
        .giveUpIf(size -> size.work() > 1_500_000)
        .run()
        .size();
  }

  @Test
  void whenMemoryRunsShortTheFasterEngineGoesOnAlone() {
    counting(20);
    Memory cramped = new Memory(1 << 16, 0, 0, 1 << 22);

    assertThat(new Search(model).within(cramped).run().size().states())
        .isEqualTo(95_367_431_640_625L);
  }

  @Test
  void withNoRoomForNodesThePlainSearchGivesTheResult() {
    counting(20);

    Result result =
        new Search(model).within(new Memory(1 << 16, 0, 1L << 40, 100)).maxStates(400_000).run();

    assertThat(result.limit()).contains("over 400000 states");
  }

  @Test
  void anEndlessModelStopsAtALimit() {
    Register<Integer> counter = model.register("counter", 0).proxy();
    model.actor("actor", () -> counter.set(counter.get() + 1)).periodic().atomic();

    assertThat(new Search(model).engine(Engine.SETS).maxStates(2_000).run().limit())
        .contains("over 2000 states");
    assertThat(
            new Search(model)
                .engine(Engine.SETS)
                .giveUpIf(size -> size.work() > 40_000)
                .run()
                .limit())
        .contains("too much work");
  }

  @Test
  void aRuleMayRelyOnAnEarlierOne() {
    counting(2);
    model.always("low", state -> state.get(counters.get(0)) < 2);
    model.always("listed", state -> List.of(true, true).get(state.get(counters.get(0))));

    assertThat(new Search(model).engine(Engine.SETS).run().rule()).contains("low");
  }

  @Test
  void theSearchForALoopKeepsToTheLimits() {
    for (int i = 0; i < 30; i++) {
      Register<Boolean> light = model.register("light " + i, false).proxy();
      model.actor("switch " + i, () -> light.set(!light.get())).periodic().atomic();
    }
    model.eventuallyAlways("never true", state -> false);

    assertThat(new Search(model).engine(Engine.SETS).maxStates(50_000).run().limit())
        .contains("over 50000 states");
  }

  @Test
  void tooManyLevelsAreRefused() {
    counting(1_001);

    assertThatThrownBy(new Search(model).engine(Engine.SETS)::run)
        .isInstanceOf(ModelException.class)
        .hasMessage("a model with over 1000 parts that change cannot be searched by the set");
  }

  @Test
  void ranksAreLeftToThePlainSearch() {
    counting(20).actors.get(0).rank(1);

    Result result = new Search(model).maxStates(100_000).run();

    assertThat(result.limit()).contains("over 100000 states");
    assertThat(result.size().engine()).isEqualTo(Engine.PLAIN);
    assertThatThrownBy(new Search(model).engine(Engine.SETS)::run)
        .isInstanceOf(ModelException.class)
        .hasMessage("a model with ranks cannot be searched by the set");
  }
}
