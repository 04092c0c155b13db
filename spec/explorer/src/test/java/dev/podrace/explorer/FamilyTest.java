package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertBreaks;
import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Counterexamples.lines;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FamilyTest {
  @Test
  void onlyTheMembersThatAreWokenComeIntoBeing() {
    Fixture f = new Fixture(0);
    List<Integer> declared = new ArrayList<>();
    Family<Integer> setters =
        f.model.family(
            value -> {
              declared.add(value);
              return f.model.actor("setter " + value, () -> f.setX(value));
            });
    f.once("boss", () -> setters.get(f.y() + 7).wake());
    f.model.eventuallyAlways("it is set", state -> state.get(f.x) == 7);

    assertThat(new Search(f.model).run().verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(declared).containsExactly(7);
  }

  @Test
  void aMemberBringsItsTimer() {
    Counterexample run =
        assertBreaks(
            models(
                f -> {
                  Timers timers = f.model.timers("clock");
                  Family<Integer> alarms =
                      f.model.family(
                          value -> {
                            Actor alarm = f.model.actor("alarm " + value, () -> f.setX(value));
                            timers.declare(alarm.name(), alarm);
                            return alarm;
                          });
                  f.once("boss", () -> timers.arm(alarms.get(3).name(), Duration.ofSeconds(1)));
                  f.model.eventuallyAlways("it stays", state -> state.get(f.x) == 0);
                }),
            "it stays");

    assertThat(lines(run))
        .containsExactly(
            "boss: boss.start()",
            "boss: clock.arm(alarm 3, PT1S)",
            "timer alarm 3: clock.fire(alarm 3)",
            "alarm 3: alarm 3.start()",
            "alarm 3: x.set(3)");
  }

  /** The restart is first worked out in a state in which the member has not appeared. */
  @Test
  void aRestartCutsOffAMemberThatAppearsLater() {
    assertBreaks(
        models(
            1,
            f -> {
              RestartGroup process = f.model.restartGroup("process");
              Family<Integer> setters =
                  f.model.family(
                      value -> process.add(f.model.actor("setter", () -> f.setX(value))));
              f.once(
                  "boss",
                  () -> {
                    f.setY(1);
                    f.setY(2);
                    setters.get(1).wake();
                  });
              f.model.disturbance("restart", process::restart);
              f.model.eventuallyAlways("it is set", state -> state.get(f.x) == 1);
            }),
        "it is set");
  }

  @Test
  void aMemberHasItsTurnInSettlingAsIfItHadBeenThere() {
    Fixture f = new Fixture(0);
    Family<Integer> early =
        f.model.family(value -> f.model.actor("setter " + value, () -> f.setX(value)));
    f.once("boss", () -> early.get(1).wake());
    f.once("last", () -> f.setX(2));
    f.model.startSettled();
    f.model.always("the member comes in the second round", state -> state.get(f.x) == 1);

    assertThat(new Search(f.model).run().verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(new Search(f.model).run().verdict()).isEqualTo(Verdict.HOLDS);
  }

  @Test
  void membersAreRankedAsTheyAppear() {
    assertHolds(
        models(
            f -> {
              Family<Integer> setters =
                  f.model.family(value -> f.model.actor("setter " + value, () -> f.setX(value)));
              f.once("boss", () -> List.of(2, 1).forEach(value -> setters.get(value).wake()));
              f.model.rankBy((name, place) -> name.equals("boss") ? -1 : place);
              f.model.eventuallyAlways("the second is last", state -> state.get(f.x) == 2);
            }));
  }

  @Test
  void aMemberThatAppearsCannotStartWoken() {
    Fixture f = new Fixture(0);
    Family<Integer> eager = f.model.family(key -> f.once("eager", f::x));
    f.once("boss", () -> eager.get(0).wake());

    assertThatThrownBy(new Search(f.model)::run)
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("start idle");
  }

  @Test
  void declaringAMemberMakesNoCall() {
    Fixture f = new Fixture(0);
    Family<Integer> nosy = f.model.family(key -> f.model.actor("nosy " + f.x(), f::x));
    f.once("boss", () -> nosy.get(0).wake());

    assertThatThrownBy(new Search(f.model)::run)
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("x.get() was called outside a pass");
  }

  @Test
  void aMemberCannotChangeAnActorThatIsInUse() {
    Fixture f = new Fixture(0);
    Actor old = f.model.actor("old", f::x);
    Family<Integer> meddling = f.model.family(key -> old.atomic());
    f.once("boss", () -> meddling.get(0).wake());

    assertThatThrownBy(new Search(f.model)::run).isInstanceOf(ModelException.class);
  }
}
