package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertBreaks;
import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Counterexamples.lines;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SettlingTest {
  @Test
  void searchStartsWhereTheFairActorsCameToRest() {
    Counterexample run =
        assertBreaks(
            models(
                1,
                f -> {
                  Actor copier = f.model.actor("copier", () -> f.setY(f.x()));
                  f.once(
                      "writer",
                      () -> {
                        f.setX(1);
                        copier.wake();
                      });
                  f.model.disturbance("reset", () -> f.setX(0));
                  f.model.always("both set", state -> state.get(f.x) == 1 && state.get(f.y) == 1);
                  f.model.startSettled();
                }),
            "both set");

    assertThat(lines(run)).containsExactly("reset: x.set(0)");
  }

  @Test
  void actorThatPollsOrWaitsLetsTheOthersRun() {
    assertHolds(
        models(
            f -> {
              f.model
                  .actor(
                      "poller",
                      "ask",
                      stage -> {
                        if (stage.equals("ask")) {
                          f.setX(1);
                        }
                        return f.y() == 1 ? null : "poll";
                      })
                  .startsWoken();
              f.once(
                  "waiter",
                  () -> {
                    f.gate.pass();
                    f.setY(1);
                  });
              f.once("opener", f.gate::open);
              f.model.always("answered", state -> state.get(f.y) == 1);
              f.model.startSettled();
            }));
  }

  @Test
  void periodicActorFinishesItsRun() {
    assertHolds(
        models(
            1,
            f -> {
              f.model
                  .actor(
                      "worker",
                      () -> {
                        if (f.x() == 0) {
                          f.setX(1);
                          if (f.y() == 1) {
                            f.setX(2);
                          }
                        }
                      })
                  .periodic();
              f.model.disturbance("late", () -> f.setY(1));
              f.model.always("too late to matter", state -> state.get(f.x) == 1);
              f.model.startSettled();
            }));
  }

  @Test
  void counterexampleKeepsTheRestOfARunThatSettlingBegan() {
    Counterexample run =
        assertBreaks(
            models(
                1,
                f -> {
                  Actor[] poller = new Actor[1];
                  Runnable poll =
                      () -> {
                        if (f.y() == 1) {
                          f.setX(2);
                        } else if (f.x() == 0) {
                          f.setX(1);
                          f.gate.open();
                          f.gate.pass();
                        }
                        poller[0].wake();
                      };
                  poller[0] = f.once("poller", poll);
                  f.model.disturbance("news", () -> f.setY(1));
                  f.model.always("no news", state -> state.get(f.x) == 1);
                  f.model.startSettled();
                }),
            "no news");

    assertThat(lines(run)).endsWith("poller: x.set(2)");
  }

  @Test
  void actorThatNeverRestsIsNamed() {
    Fixture f = new Fixture(0);
    f.model.actor("toggler", () -> f.setX(1 - f.x())).periodic();
    f.model.startSettled();

    assertThatThrownBy(new Search(f.model)::run)
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll("never settles", "'toggler'");
  }
}
