package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertBreaks;
import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class LivenessTest {
  @Test
  void busyActorStarvesNoOne() {
    assertHolds(
        models(
            f -> {
              toggleX(f);
              f.once("writer", () -> f.setY(1));
              requireY(f);
            }));
  }

  @Test
  void fairnessIsOnlyWeak() {
    Counterexample run =
        assertBreaks(
            models(
                f -> {
                  toggleX(f);
                  f.model
                      .actor(
                          "unlucky",
                          () -> {
                            if (f.x() == 1) {
                              f.setY(1);
                            }
                          })
                      .periodic();
                  requireY(f);
                }),
            "done");

    assertThat(run.toString()).contains("and then for ever:", "unlucky: x.get() -> 0");
  }

  @Test
  void recurringIsNotSettling() {
    assertHolds(
        models(
            f -> {
              toggleX(f);
              f.model.alwaysEventually("recurs", state -> state.get(f.x) == 1);
            }));
    assertBreaks(
        models(
            f -> {
              toggleX(f);
              f.model.eventuallyAlways("settles", state -> state.get(f.x) == 1);
            }),
        "settles");
  }

  @Test
  void anOptionalActorMayRunButNeedNot() {
    Consumer<Fixture> fallback = f -> f.once("fallback", () -> f.setY(1)).optional();

    assertBreaks(models(fallback.andThen(LivenessTest::requireY)), "done");
    assertBreaks(
        models(fallback.andThen(f -> f.model.always("untouched", state -> state.get(f.y) == 0))),
        "untouched");
  }

  @Test
  void anUnrankedActorHoldsNobodyBackAndIsNotHeldBack() {
    assertHolds(
        models(
            f -> {
              f.once("first", () -> f.setX(1)).rank(-5);
              f.once("free", () -> f.setY(1)).rank(Actor.UNRANKED);
              f.model.mustReach(
                  "it goes first", state -> state.get(f.x) == 0 && state.get(f.y) == 1);
              f.model.mustReach(
                  "it goes last", state -> state.get(f.x) == 1 && state.get(f.y) == 0);
            }));
  }

  @Test
  void disturbanceNeedNotHappen() {
    Counterexample run =
        assertBreaks(
            models(
                1,
                f -> {
                  f.model.disturbance("luck", () -> f.setY(1));
                  requireY(f);
                }),
            "done");

    assertThat(run).hasToString("breaks 'done':\nand nothing more happens");
  }

  @Test
  void wakingBeforeWritingLosesTheWakeUp() {
    assertBreaks(
        models(
            f -> {
              Actor copier = f.model.actor("copier", () -> f.setY(f.x()));
              f.once(
                  "writer",
                  () -> {
                    copier.wake();
                    f.setX(1);
                  });
              requireY(f);
            }),
        "done");
  }

  @Test
  void wakeUpDuringARunBringsAnother() {
    assertHolds(
        models(
            f -> {
              Actor copier = f.once("copier", () -> f.setY(f.x()));
              f.once(
                  "writer",
                  () -> {
                    f.setX(1);
                    copier.wake();
                  });
              requireY(f);
            }));
  }

  @Test
  void actorThatIsRestartedForEverIsNotStarved() {
    assertBreaks(
        models(
            f -> {
              RestartGroup process = f.model.restartGroup("process");
              process.add(f.once("worker", () -> f.setY(1)));
              f.model.actor("supervisor", process::restart).periodic();
              requireY(f);
            }),
        "done");
  }

  /**
   * In either state of x the reader's chain passes all three stages and ends in the write, so its
   * first stage stands for the others. Yet a toggle between each two reads keeps it circling.
   */
  @Test
  void readerThatIsKeptCirclingIsNotStarved() {
    assertBreaks(
        models(
            f -> {
              toggleX(f);
              f.model
                  .actor(
                      "reader",
                      "first",
                      stage ->
                          switch (stage) {
                            case "first" -> f.x() == 0 ? "left" : "right";
                            case "left" -> f.x() == 0 ? "right" : "write";
                            case "right" -> f.x() == 1 ? "left" : "write";
                            default -> {
                              f.setY(1);
                              yield null;
                            }
                          })
                  .startsWoken();
              requireY(f);
            }),
        "done");
  }

  private static void toggleX(Fixture f) {
    f.model.actor("toggler", () -> f.setX(1 - f.x())).periodic();
  }

  private static void requireY(Fixture f) {
    f.model.eventuallyAlways("done", state -> state.get(f.y) == 1);
  }
}
