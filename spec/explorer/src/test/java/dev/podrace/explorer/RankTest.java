package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankTest {
  @ParameterizedTest(name = "ranks {0} and {1}: {2}")
  @CsvSource({"0, 0, VIOLATED", "3, 3, VIOLATED", "1, 2, HOLDS", "0, -1, HOLDS"})
  void onlyActorsOfOneRankInterleave(int alice, int bob, Verdict verdict) {
    Model model = new Model(0);
    Shared<Register<Integer>, Integer> inside = model.register("inside", 0);
    for (String name : new String[] {"alice", "bob"}) {
      Shared<Register<Boolean>, Boolean> own = model.register(name, false);
      Runnable enterAndLeave =
          () -> {
            own.proxy().set(true);
            inside.proxy().set(inside.proxy().get() + 1);
            inside.proxy().set(0);
          };
      model.actor(name, enterAndLeave).startsWoken().rank(name.equals("alice") ? alice : bob);
    }
    model.always("one at a time", state -> state.get(inside) < 2);

    assertThat(new Search(model).run().verdict()).isEqualTo(verdict);
  }

  @ParameterizedTest(name = "rank {0}: {1}")
  @CsvSource({"1, VIOLATED", "-1, HOLDS"})
  void aDisturbanceWaitsForRanksBelowZero(int rank, Verdict verdict) {
    assertThat(new Search(interrupted(rank)).run().verdict()).isEqualTo(verdict);
  }

  @Test
  void aRunThatIsFoundWithRanksReplaysWithout() {
    Replay replay = new Replay(interrupted(0));

    for (Step step : new Search(interrupted(1)).run().counterexample().orElseThrow().steps()) {
      assertThat(replay.step(step.event().actor(), step.fault())).isPresent();
    }

    assertThat(replay.breaks("never seen busy")).isTrue();
  }

  @Test
  void aLoopThatOnlyTheRanksKeepGoingIsNeitherAPassNorAViolation() {
    Model model = new Model(0);
    Shared<Register<Boolean>, Boolean> done = model.register("done", false);
    Register<Boolean> tick = model.register("tick", false).proxy();
    model.actor("busy", () -> tick.set(!tick.get())).periodic();
    model.actor("finisher", () -> done.proxy().set(true)).startsWoken().rank(1);
    model.eventuallyAlways("it ends", state -> state.get(done));

    Result result = new Search(model).run();

    assertThat(result.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(result.limit()).contains("'finisher' may wait for its turn for ever");
  }

  @Test
  void aRunWithNoEffectHoldsNobodyBack() {
    Model model = new Model(0);
    Shared<Register<Boolean>, Boolean> done = model.register("done", false);
    Register<Boolean> tick = model.register("tick", false).proxy();
    Runnable toAndFro =
        () -> {
          tick.set(true);
          tick.set(false);
        };
    model.actor("busy", toAndFro).periodic().atomic();
    model.actor("finisher", () -> done.proxy().set(true)).startsWoken().rank(1);
    model.eventuallyAlways("it ends", state -> state.get(done));

    assertThat(new Search(model).run().verdict()).isEqualTo(Verdict.HOLDS);
  }

  @Test
  void aSearchGivesUpAtTheSameCountsOnAnyNumberOfThreads() {
    Result alone = givenUp(1);

    assertThat(alone.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(alone.size().states()).isBetween(100_000L, 200_000L);
    assertThat(alone.size().stepsLearnt()).isPositive();
    assertThat(givenUp(4).size())
        .usingRecursiveComparison()
        .ignoringFields("elapsed")
        .isEqualTo(alone.size());
  }

  private static Result givenUp(int threads) {
    return new Search(TwoPhaseCommit.model(7, 7))
        .engine(Engine.PLAIN)
        .threads(threads)
        .giveUpIf(size -> size.states() > 100_000)
        .run();
  }

  private static Model interrupted(int rank) {
    Model model = new Model(1);
    Register<Boolean> busy = model.register("busy", false).proxy();
    Shared<Register<Boolean>, Boolean> seen = model.register("seen", false);
    Runnable work =
        () -> {
          busy.set(true);
          busy.set(false);
        };
    model.actor("worker", work).startsWoken().rank(rank);
    model.disturbance("look", () -> seen.proxy().set(busy.get()));
    model.always("never seen busy", state -> !state.get(seen));
    return model;
  }
}
