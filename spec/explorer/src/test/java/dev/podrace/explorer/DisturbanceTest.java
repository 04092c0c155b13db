package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertBreaks;
import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Counterexamples.lines;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class DisturbanceTest {
  @Test
  void disturbancesShareTheBudget() {
    assertHolds(
        models(
            3,
            f -> {
              f.model.disturbance("x", () -> f.setX(f.x() + 1));
              f.model.disturbance("y", () -> f.setY(f.y() + 1));
              f.model.always("within", state -> state.get(f.x) + state.get(f.y) <= 3);
              f.model.mustReach("spent", state -> state.get(f.x) == 2 && state.get(f.y) == 1);
            }));
  }

  @Test
  void allowanceLimitsOnlyThoseThatDrawOnIt() {
    assertHolds(
        models(
            3,
            f -> {
              f.model.disturbance("x", () -> f.setX(f.x() + 1), f.model.allowance(1));
              f.model.disturbance("y", () -> f.setY(f.y() + 1));
              f.model.always(
                  "within", state -> state.get(f.x) <= 1 && state.get(f.x) + state.get(f.y) <= 3);
              f.model.mustReach("spent", state -> state.get(f.x) == 1 && state.get(f.y) == 2);
            }));
  }

  @Test
  void disturbanceThatChangesNothingIsFree() {
    Fixture f = new Fixture(5);
    f.model.disturbance("idle", () -> f.setX(0));

    assertThat(new Search(f.model).run().size().states()).isEqualTo(1);
  }

  @Test
  void retryOutlastsAPassingFault() {
    assertHolds(retrying(fault -> {}));
  }

  @Test
  void retryDoesNotOutlastAPermanentFault() {
    Counterexample run = assertBreaks(retrying(Fault::permanent), "done");

    assertThat(run.steps()).extracting(Step::fault).containsOnlyOnce("outage");
  }

  @Test
  void retryRepeatsACallThatTookEffect() {
    Counterexample run = assertBreaks(retrying(Fault::takesEffect), "once");

    assertThat(lines(run)).contains("worker: x.set(1) -> IllegalStateException: unavailable");
  }

  @Test
  void noFaultStrikesAnImmuneActor() {
    assertBreaks(careless(actor -> {}), Model.NO_CRASH);
    assertHolds(careless(Actor::immune));
  }

  private static Supplier<Model> careless(Consumer<Actor> change) {
    return models(
        1,
        f -> {
          change.accept(f.model.actor("worker", () -> f.setX(1)).startsWoken());
          f.model.fault("outage", f.x.calls(), new IllegalStateException("unavailable"));
        });
  }

  @Test
  void restartResetsOnlyItsGroup() {
    assertHolds(
        models(
            1,
            f -> {
              RestartGroup process = f.model.restartGroup("process");
              process.add(f.x);
              process.add(
                  f.once(
                      "worker",
                      () -> {
                        f.setX(f.x() + 1);
                        f.setY(f.y() + 1);
                      }));
              f.model.disturbance("kill", process::restart);
              Monitor<Boolean> killed =
                  f.model.monitor(
                      "killed", false, process.restarts(), (was, event, before) -> true);
              f.model.always("x is forgotten", state -> state.get(f.x) <= 1);
              f.model.mustReach("y is kept", state -> state.get(f.y) == 2 && state.get(killed));
              f.model.eventuallyAlways("the worker runs again", state -> state.get(f.x) == 1);
            }));
  }

  private static Supplier<Model> retrying(Consumer<Fault> kind) {
    return models(
        2,
        f -> {
          f.model
              .actor(
                  "worker",
                  "try",
                  stage -> {
                    try {
                      f.setX(f.x() + 1);
                      return null;
                    } catch (IllegalStateException e) {
                      return stage;
                    }
                  })
              .startsWoken();
          kind.accept(
              f.model.fault("outage", f.x.calls("set"), new IllegalStateException("unavailable")));
          f.model.always("once", state -> state.get(f.x) <= 1);
          f.model.eventuallyAlways("done", state -> state.get(f.x) == 1);
        });
  }
}
