package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;

/** Checks on the runs that a search reports. */
final class Counterexamples {
  private Counterexamples() {}

  /** Requires both searches to find the rule broken, and returns the lazy one's run. */
  static Counterexample assertBreaks(Supplier<Model> models, String rule) {
    Counterexample run = null;
    for (boolean lazy : List.of(false, true)) {
      Result result = new Search(models.get()).lazyReads(lazy).run();
      assertThat(result.verdict()).as("lazy reads %s", lazy).isEqualTo(Verdict.VIOLATED);
      assertThat(result.rule()).as("%s", result).contains(rule);
      run = result.counterexample().orElseThrow();
      assertReplays(run, models.get());
    }
    return run;
  }

  /** Requires both searches to finish and find nothing. */
  static void assertHolds(Supplier<Model> models) {
    for (boolean lazy : List.of(false, true)) {
      Result result = new Search(models.get()).lazyReads(lazy).run();
      assertThat(result.verdict()).as("lazy reads %s: %s", lazy, result).isEqualTo(Verdict.HOLDS);
    }
  }

  static void assertReplays(Counterexample run, Model fresh) {
    Replay replay = new Replay(fresh);
    for (Step step : run.steps()) {
      assertThat(replay.step(step.event().actor(), step.fault()).map(Step::event))
          .as(run::toString)
          .contains(step.event());
    }
    boolean breaks =
        run.loopStart().isPresent()
            ? replay.breaksForEver(run.rule(), run.loopStart().getAsInt())
            : replay.breaks(run.rule());
    assertThat(breaks).as(() -> "the replay of a run that " + run).isTrue();
  }

  static List<String> lines(Counterexample run) {
    return run.steps().stream().map(Step::toString).toList();
  }
}
