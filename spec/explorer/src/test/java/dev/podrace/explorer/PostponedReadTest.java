package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Fixture.models;

import org.junit.jupiter.api.Test;

/** Ways in which a write bears on another actor's read that random systems seldom hit. */
class PostponedReadTest {
  @Test
  void readMayComeBeforeAWriteThatOnlyItsMonitorLooksAt() {
    assertHolds(
        models(
            f -> {
              f.once("reader", () -> f.setX(f.x() + 1));
              f.once("writer", () -> f.setY(1));
              Monitor<Integer> atRead =
                  f.model.monitor(
                      "y at the read",
                      0,
                      f.x.calls("get"),
                      (was, event, before) -> before.get(f.y));
              f.model.mustSee(
                  "stale write",
                  f.x.calls("set"),
                  (event, before) -> before.get(atRead) < before.get(f.y));
            }));
  }

  @Test
  void readMayComeBeforeAPermanentFaultStrikesAnother() {
    assertHolds(
        models(
            1,
            f -> {
              f.once(
                  "lucky",
                  () -> {
                    if (canReadX(f)) {
                      f.y.proxy().compareAndSet(1, 2);
                    }
                  });
              f.once(
                  "unlucky",
                  () -> {
                    if (!canReadX(f)) {
                      f.setY(1);
                    }
                  });
              f.model.fault("outage", f.x.calls(), new IllegalStateException()).permanent();
              f.model.mustReach("acts after the outage", state -> state.get(f.y) == 2);
            }));
  }

  @Test
  void wakeUpAfterAFaultStaysInThatBranch() {
    assertHolds(
        models(
            1,
            f -> {
              Actor counter = f.once("counter", () -> f.setY(f.y() + 1));
              f.once(
                      "writer",
                      () -> {
                        try {
                          f.setX(1);
                        } catch (IllegalStateException e) {
                          counter.wake();
                        }
                      })
                  .atomic();
              f.model.fault("outage", f.x.calls(), new IllegalStateException());
              f.model.always(
                  "one run unless it failed", state -> state.get(f.x) + state.get(f.y) <= 2);
            }));
  }

  private static boolean canReadX(Fixture f) {
    try {
      f.x();
      return true;
    } catch (IllegalStateException e) {
      return false;
    }
  }
}
