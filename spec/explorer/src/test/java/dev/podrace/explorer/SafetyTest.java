package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertBreaks;
import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Counterexamples.lines;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SafetyTest {
  @Test
  void lostUpdateIsSpeltOut() {
    Counterexample run =
        assertBreaks(
            models(
                f -> {
                  f.once("a", () -> f.setX(f.x() + 1));
                  f.once("b", () -> f.setX(f.x() + 2));
                  f.model.never(
                      "counts up",
                      f.x.calls("set"),
                      (event, before) -> event.call().argument(0, Integer.class) < before.get(f.x));
                }),
            "counts up");

    assertThat(run)
        .hasToString(
            """
        breaks 'counts up':
        1. a: a.start()
        2. a: x.get() -> 0
        3. b: b.start()
        4. b: x.get() -> 0
        5. b: x.set(2)
        6. a: x.set(1)""");
  }

  @Test
  void atomicRunsHideWhatIsBetweenTheirCalls() {
    assertHolds(
        models(
            f -> {
              f.once(
                      "a",
                      () -> {
                        f.setX(1);
                        f.setY(1);
                      })
                  .atomic();
              f.model.always("equal", state -> state.get(f.x).equals(state.get(f.y)));
            }));
  }

  @Test
  void firstStateIsJudged() {
    assertThat(assertBreaks(models(f -> f.model.always("no", state -> false)), "no").steps())
        .isEmpty();
  }

  @Test
  void waitingForWhatNoOneWillDoIsADeadlock() {
    Counterexample run =
        assertBreaks(
            models(
                f -> {
                  f.once("waiter", f.gate::pass);
                  f.model.actor("poller", f::x).periodic();
                }),
            Model.NO_DEADLOCK);

    assertThat(lines(run)).contains("waiter: waiter.start()");
  }

  @Test
  void waitingForAFairActorIsNoDeadlock() {
    assertHolds(
        models(
            f -> {
              f.once("waiter", f.gate::pass);
              f.once("opener", f.gate::open);
            }));
  }

  @Test
  void waitingForADisturbanceIsADeadlock() {
    assertBreaks(
        models(
            1,
            f -> {
              f.once("waiter", f.gate::pass);
              f.model.disturbance("opener", f.gate::open);
            }),
        Model.NO_DEADLOCK);
  }

  @Test
  void escapingExceptionIsACrash() {
    Counterexample run =
        assertBreaks(
            models(
                f -> {
                  f.once("writer", () -> f.setX(1));
                  f.once(
                      "reader",
                      () -> {
                        if (f.x() == 1) {
                          throw new IllegalStateException("too late");
                        }
                      });
                }),
            Model.NO_CRASH);

    assertThat(lines(run))
        .endsWith("reader: x.get() -> 1", "reader: reader.throw(IllegalStateException: too late)");
  }

  @Test
  void onlyChecksOneRuleAndNoGoal() {
    Supplier<Model> models =
        models(
            f -> {
              f.model.always("yes", state -> true);
              f.model.always("no", state -> false);
              f.model.mustReach("nowhere", state -> false);
            });

    assertThat(new Search(models.get()).only("yes").run().verdict()).isEqualTo(Verdict.HOLDS);
    assertThatThrownBy(() -> new Search(models.get()).only("maybe"))
        .hasMessageContaining("'maybe'");
  }
}
