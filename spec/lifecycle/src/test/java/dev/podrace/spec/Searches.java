package dev.podrace.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Replay;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Verdict;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.stream.Collectors;

/** Runs scenarios for tests. */
public final class Searches {
  private Searches() {}

  public static Search of(Scenario scenario, Effort effort) {
    return new Search(scenario.build(effort).model())
        .threads(Runtime.getRuntime().availableProcessors());
  }

  /** Searches the scenario to its end under every rule, and tells the run if one is broken. */
  public static Result assertHolds(Scenario scenario, Effort effort) {
    Result result = of(scenario, effort).run();
    assertThat(result.verdict())
        .as(
            () ->
                result.rule().orElse("")
                    + result.limit().orElse("")
                    + "\n"
                    + told(scenario, effort, result))
        .isEqualTo(Verdict.HOLDS);
    return result;
  }

  /** Finds a run that breaks the rule, and confirms it step by step on a fresh model. */
  public static Counterexample assertBreaks(Scenario scenario, Effort effort, Rule rule) {
    Result result = of(scenario, effort).only(rule.id()).run();
    assertThat(result.rule()).as(() -> told(scenario, effort, result)).contains(rule.id());
    Counterexample run = result.counterexample().orElseThrow();
    Replay replay = new Replay(scenario.build(effort).model());
    run.steps()
        .forEach(step -> assertThat(replay.step(step.event().actor(), step.fault())).isPresent());
    assertThat(
            rule.kind() == Rule.Kind.SAFETY
                ? replay.breaks(rule.id())
                : replay.breaksForEver(rule.id(), run.loopStart().orElseThrow()))
        .isTrue();
    return run;
  }

  private static String told(Scenario scenario, Effort effort, Result result) {
    return result
        .counterexample()
        .map(
            run -> {
              World world = scenario.build(effort);
              Replay replay = new Replay(world.model());
              return run.steps().stream()
                  .map(step -> replay.step(step.event().actor(), step.fault()).orElseThrow())
                  .flatMap(
                      step ->
                          world
                              .narrator()
                              .tell(step)
                              .map(told -> step.event().actor() + ": " + told)
                              .stream())
                  .collect(Collectors.joining("\n"));
            })
        .orElse(result.verdict().name());
  }
}
