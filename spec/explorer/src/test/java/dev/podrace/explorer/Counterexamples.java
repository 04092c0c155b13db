package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Checks on the runs that a search reports. */
final class Counterexamples {
  private Counterexamples() {}

  /** Requires every search to find the rule broken, and returns the run of the lazy, plain one. */
  static Counterexample assertBreaks(Supplier<Model> models, String rule) {
    Counterexample run = null;
    for (Result result : searchEveryWay(models)) {
      assertThat(result.verdict()).as("%s", result.size()).isEqualTo(Verdict.VIOLATED);
      assertThat(result.rule()).as("%s", result).contains(rule);
      run = result.counterexample().orElseThrow();
      assertReplays(run, models.get());
    }
    return run;
  }

  /** Requires every search to finish and find nothing. */
  static void assertHolds(Supplier<Model> models) {
    for (Result result : searchEveryWay(models)) {
      assertThat(result.verdict()).as("%s: %s", result.size(), result).isEqualTo(Verdict.HOLDS);
    }
  }

  private static List<Result> searchEveryWay(Supplier<Model> models) {
    List<Result> results = new ArrayList<>();
    boolean ranked = isRanked(models.get());
    for (Engine engine : ranked ? List.of(Engine.PLAIN) : List.of(Engine.SETS, Engine.PLAIN)) {
      for (boolean lazy : List.of(false, true)) {
        results.add(new Search(models.get()).engine(engine).lazyReads(lazy).run());
      }
    }
    return results;
  }

  private static boolean isRanked(Model model) {
    new Search(model).engine(Engine.PLAIN).run();
    return model.program().isRanked();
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
