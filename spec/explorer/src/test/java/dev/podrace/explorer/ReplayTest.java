package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReplayTest {
  private final Fixture f = new Fixture(1);

  @Test
  void refusesUnknownIdleAndWaitingActors() {
    f.model.actor("idle", f::x);
    f.model.actor("waiter", f.gate::pass).periodic();
    Replay replay = new Replay(f.model);

    assertThat(replay.step("stranger", null)).isEmpty();
    assertThat(replay.step("idle", null)).isEmpty();
    assertThat(replay.step("waiter", null)).isEmpty();
  }

  @Test
  void refusesFaultsThatAreUnknownMisplacedOrOverBudget() {
    f.model
        .actor(
            "worker",
            () -> {
              try {
                f.setX(f.y());
              } catch (IllegalStateException e) {
                f.y();
              }
            })
        .periodic();
    f.model.fault("outage", f.x.calls(), new IllegalStateException("unavailable"));
    f.model.disturbance("nudge", () -> f.setY(1));
    Replay replay = new Replay(f.model);

    assertThat(replay.step("worker", "outage")).isEmpty();
    take(replay, "worker");
    assertThat(replay.step("worker", "unheard of")).isEmpty();
    assertThat(replay.step("worker", "outage").orElseThrow().event().failed()).isTrue();
    take(replay, "worker", "worker");
    assertThat(replay.step("worker", "outage")).isEmpty();
    assertThat(replay.step("nudge", null)).isEmpty();
  }

  @Test
  void neitherInterruptsNorJudgesAnAtomicRun() {
    f.model
        .actor(
            "atomic",
            () -> {
              f.setX(1);
              f.setY(1);
            })
        .periodic()
        .atomic();
    f.model.actor("other", f::x).periodic();
    f.model.always("zero", state -> state.get(f.x) == 0);
    Replay replay = new Replay(f.model);

    take(replay, "atomic");
    assertThat(replay.step("other", null)).isEmpty();
    assertThat(replay.breaks("zero")).isFalse();
    take(replay, "atomic");
    assertThat(replay.breaks("zero")).isTrue();
    assertThat(replay.breaks(Model.NO_CRASH)).isFalse();
    assertThat(replay.breaks(Model.NO_DEADLOCK)).isFalse();
  }

  @Test
  void acceptsOnlyALoopThatIsClosedAndFairAndBreaksTheRule() {
    f.model
        .actor(
            "toggler",
            () -> {
              f.setX(1);
              f.setX(0);
            })
        .periodic();
    f.model
        .actor(
            "writer",
            () -> {
              f.setY(1);
              f.setY(0);
            })
        .periodic();
    // It changes nothing, so a loop without it is fair all the same.
    f.model.actor("reader", f::x).periodic();
    f.model.eventuallyAlways("settles", state -> state.get(f.x) == 0);
    f.model.alwaysEventually("recurs", state -> state.get(f.x) == 0);
    Replay replay = new Replay(f.model);

    take(replay, "toggler", "toggler");
    assertThat(replay.breaksForEver("settles", 0)).as("the writer starves").isFalse();
    take(replay, "writer", "writer");
    assertThat(replay.breaksForEver("settles", 0)).isTrue();
    assertThat(replay.breaksForEver("recurs", 0)).isFalse();
    assertThat(replay.breaksForEver("settles", 1)).as("the loop is open").isFalse();
    assertThat(replay.breaksForEver("settles", -1)).isFalse();
    assertThat(replay.breaksForEver("settles", 5)).isFalse();
  }

  @Test
  void stepKeepsTheStateAfterIt() {
    f.model
        .actor(
            "counter",
            () -> {
              f.setX(1);
              f.setX(2);
            })
        .periodic();
    Replay replay = new Replay(f.model);

    Step first = replay.step("counter", null).orElseThrow();
    take(replay, "counter");

    assertThat(first.after().get(f.x)).isEqualTo(1);
  }

  private static void take(Replay replay, String... actors) {
    for (String actor : actors) {
      assertThat(replay.step(actor, null)).as("a step of %s", actor).isPresent();
    }
  }
}
