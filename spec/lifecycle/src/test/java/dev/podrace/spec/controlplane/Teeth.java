package dev.podrace.spec.controlplane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Step;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.spec.race.Catalogue;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.time.Duration;
import java.util.List;

/** Shows that a rule can fail. A rule that cannot would pass whatever the code did. */
final class Teeth {
  private Teeth() {}

  /** Asserts that the scenario breaks the rule, in a run that its narrator can tell. */
  static void assertBreaks(Rule rule, Scenario scenario) {
    World world = scenario.build(Effort.DEFAULT);
    Result result = new Search(world.model()).only(rule.id()).run();

    assertThat(result.rule()).contains(rule.id());
    List<Step> steps = result.counterexample().orElseThrow().steps();
    assertThat(steps.stream().flatMap(step -> world.narrator().tell(step).stream())).isNotEmpty();
  }

  /** Returns a race's scenario with its bug put back. */
  static Scenario buggy(String race) {
    return Catalogue.races().stream()
        .filter(each -> each.id().equals(race))
        .findAny()
        .orElseThrow()
        .buggy();
  }

  /** Returns wake-ups that drop those for one pass, whether prompt or delayed. */
  static <P> Wakeups<P> deafTo(Stage<P> lost, Wakeups<P> real) {
    return new Wakeups<>() {
      @Override
      public void wake(Stage<P> pass) {
        if (!pass.equals(lost)) {
          real.wake(pass);
        }
      }

      @Override
      public void wakeWithin(Duration delay, Stage<P> pass) {
        wake(pass);
      }

      @Override
      public void armTimer(Duration duration, Stage<P> pass) {
        real.armTimer(duration, pass);
      }

      @Override
      public void cancelTimer(Stage<P> pass) {
        real.cancelTimer(pass);
      }
    };
  }
}
