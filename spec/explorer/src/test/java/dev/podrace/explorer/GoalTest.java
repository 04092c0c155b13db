package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GoalTest {
  @Test
  void unreachedGoalIsAViolationWithoutARun() {
    Fixture f = new Fixture(0);
    f.once("writer", () -> f.setX(1));
    f.model.mustReach("one", state -> state.get(f.x) == 1);
    f.model.mustReach("two", state -> state.get(f.x) == 2);

    Result result = new Search(f.model).run();

    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(result.rule()).contains("two");
    assertThat(result.counterexample()).isEmpty();
  }

  @Test
  void postponedReadsAreSeen() {
    assertHolds(
        models(
            f -> {
              f.once("writer", () -> f.setX(1));
              f.once("reader", f::x);
              f.model.mustSee(
                  "early", f.x.calls("get"), (event, before) -> event.reply().equals(0));
              f.model.mustSee("late", f.x.calls("get"), (event, before) -> event.reply().equals(1));
            }));
  }

  @Test
  void callThatIsNeverMadeIsNotSeen() {
    Fixture f = new Fixture(0);
    f.model.actor("never woken", f::x);
    f.model.mustSee("a read", f.x.calls("get"), (event, before) -> true);

    assertThat(new Search(f.model).run().rule()).contains("a read");
  }
}
