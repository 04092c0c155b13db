package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.explorer.internal.Pursuit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PursuitTest {
  private static final Pursuit.Bounds BOUNDS = new Pursuit.Bounds(1, 2, 10_000);

  private final Model model = new Model(1);
  private final Shared<Register<Integer>, Integer> height = model.register("height", 0);
  private final Register<Integer> proxy = height.proxy();

  @Test
  void usesNoDisturbanceThatItCanDoWithout() {
    climbsExceptFrom();
    boost("push");

    assertThat(pursue(5, BOUNDS))
        .extracting(Pursuit.Outcome::end, Pursuit.Outcome::disturbances)
        .containsExactly(Pursuit.End.ARRIVED, List.of());
  }

  @Test
  void spendsMoreThanTheBudgetIfEachDisturbanceGainsGround() {
    climbsExceptFrom(1, 3, 5, 7);
    boost("push");

    assertThat(pursue(9, BOUNDS).disturbances()).containsExactly("push", "push", "push", "push");
  }

  @Test
  void takesALastResortOnlyIfNothingElseWillDo() {
    climbsExceptFrom(1, 3);
    model.disturbance("push", () -> proxy.compareAndSet(1, 2));
    boost("last resort");

    assertThat(pursue(5, BOUNDS).disturbances()).containsExactly("push", "last resort");
  }

  @Test
  void namesAFault() {
    model
        .actor(
            "climber",
            () -> {
              try {
                proxy.get();
              } catch (IllegalStateException e) {
                proxy.set(1);
              }
            })
        .startsWoken();
    model.fault("slip", height.calls("get"), new IllegalStateException());

    assertThat(pursue(1, BOUNDS).disturbances()).containsExactly("slip");
  }

  @ParameterizedTest
  @CsvSource({"2, ARRIVED", "3, STUCK"})
  void givesUpWhenItsPatienceEnds(int needed, Pursuit.End end) {
    Register<Integer> steps = model.register("steps", 0).proxy();
    model.disturbance("step", () -> steps.set(steps.get() + 1));
    model.actor("climber", () -> proxy.set(steps.get() >= needed ? 1 : 0)).periodic().atomic();

    assertThat(pursue(1, BOUNDS).end()).isEqualTo(end);
  }

  @Test
  void saysWhereItGotStuckAndWhatItSawThere() {
    climbsExceptFrom(2);
    Shared<Register<String>, String> mood = model.register("mood", "calm");
    model.disturbance("fret", () -> mood.proxy().set("anxious"));
    Pursuit pursuit = Pursuit.of(model, state -> state.get(height), 5, BOUNDS);

    Pursuit.Outcome outcome = pursuit.run(any -> false);

    assertThat(outcome.end()).isEqualTo(Pursuit.End.STUCK);
    assertThat(outcome.furthest()).isEqualTo(2);
    assertThat(pursuit.atFurthest(state -> state.get(mood) + state.get(height)))
        .containsExactly("calm2", "anxious2");
  }

  @Test
  void aLimitIsNotTakenForADeadEnd() {
    climbsExceptFrom();

    assertThat(pursue(100, new Pursuit.Bounds(1, 2, 10)).end())
        .isEqualTo(Pursuit.End.OUT_OF_STATES);
  }

  @Test
  void aCrashIsNotTakenForADeadEnd() {
    model
        .actor(
            "climber",
            () -> {
              throw new IllegalStateException();
            })
        .startsWoken();

    assertThatThrownBy(() -> pursue(1, BOUNDS)).hasMessageContaining("escapes actor 'climber'");
  }

  private void climbsExceptFrom(Integer... ledges) {
    model
        .actor(
            "climber",
            () -> {
              int at = proxy.get();
              proxy.set(List.of(ledges).contains(at) ? at : at + 1);
            })
        .periodic()
        .atomic();
  }

  private void boost(String name) {
    model.disturbance(name, () -> proxy.set(proxy.get() + 1));
  }

  private Pursuit.Outcome pursue(int goal, Pursuit.Bounds bounds) {
    return Pursuit.of(model, state -> state.get(height), goal, bounds).run("last resort"::equals);
  }
}
