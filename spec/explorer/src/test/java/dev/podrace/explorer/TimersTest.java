package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertBreaks;
import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TimersTest {
  private static final Duration SHORT = Duration.ofSeconds(1);
  private static final Duration LONG = Duration.ofSeconds(30);

  @Test
  void timerMayOvertakeAShorterOneOnAnotherClock() {
    assertBreaks(
        aFiresBeforeB(
            "other",
            timers -> {
              timers.arm("a", SHORT);
              timers.arm("b", LONG);
            }),
        "order");
  }

  @Test
  void shorterOneArmedEarlierFiresFirst() {
    assertHolds(
        aFiresBeforeB(
            timers -> {
              timers.arm("a", SHORT);
              timers.arm("b", LONG);
            }));
  }

  @Test
  void shorterOneArmedLaterMayFireLast() {
    assertBreaks(
        aFiresBeforeB(
            timers -> {
              timers.arm("b", LONG);
              timers.arm("a", SHORT);
            }),
        "order");
  }

  @Test
  void equalOnesFireInAnyOrder() {
    assertBreaks(
        aFiresBeforeB(
            timers -> {
              timers.arm("a", LONG);
              timers.arm("b", LONG);
            }),
        "order");
  }

  @Test
  void armingAgainGivesUpThePlaceInLine() {
    assertBreaks(
        aFiresBeforeB(
            timers -> {
              timers.arm("a", SHORT);
              timers.arm("b", LONG);
              timers.arm("a", SHORT);
            }),
        "order");
  }

  @Test
  void armedTimerFiresInTheEnd() {
    assertHolds(fires(timers -> timers.arm("a", LONG)));
  }

  @Test
  void cancelledTimerNeedNotFire() {
    assertBreaks(
        fires(
            timers -> {
              timers.arm("a", LONG);
              timers.cancel("a");
            }),
        "fires");
  }

  @Test
  void undeclaredTimerIsNamed() {
    assertThatThrownBy(new Search(fires(timers -> timers.arm("typo", LONG)).get())::run)
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("'typo'");
  }

  private static Supplier<Model> aFiresBeforeB(Consumer<Timers> arming) {
    return aFiresBeforeB("", arming);
  }

  private static Supplier<Model> aFiresBeforeB(String clockOfB, Consumer<Timers> arming) {
    return models(
        f -> {
          Timers timers = f.model.timers("clock");
          timers.declare("a", f.model.actor("on a", () -> f.setX(1)));
          timers.declare("b", f.model.actor("on b", () -> f.setY(1)), clockOfB);
          f.once("armer", () -> arming.accept(timers));
          f.model.always(
              "order", state -> state.get(f.y) == 0 || !Fixture.isArmed(timers, "a", state));
          f.model.mustReach("b fires", state -> state.get(f.y) == 1);
        });
  }

  private static Supplier<Model> fires(Consumer<Timers> arming) {
    return models(
        f -> {
          Timers timers = f.model.timers("clock");
          timers.declare("a", f.model.actor("on a", () -> f.setY(1)));
          f.once("armer", () -> arming.accept(timers));
          f.model.actor("busy", () -> f.setX(1 - f.x())).periodic();
          f.model.eventuallyAlways("fires", state -> state.get(f.y) == 1);
        });
  }
}
