package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Fixture.models;

import org.junit.jupiter.api.Test;

/** The error that stops a pass at its next call must not show in what the pass does. */
class SuspensionTest {
  @Test
  void finallyRunsInItsTurn() {
    assertHolds(
        models(
            f -> {
              f.once(
                  "worker",
                  () -> {
                    try {
                      f.setX(1);
                    } finally {
                      f.setY(1);
                    }
                  });
              f.model.always("in order", state -> state.get(f.y) <= state.get(f.x));
              f.model.mustReach("between", state -> state.get(f.y) < state.get(f.x));
              f.model.eventuallyAlways("cleaned up", state -> state.get(f.y) == 1);
            }));
  }

  @Test
  void catchingEverythingMakesNoCall() {
    assertHolds(
        models(
            f -> {
              f.once(
                  "worker",
                  () -> {
                    try {
                      f.setX(1);
                    } catch (Throwable t) {
                      f.setY(1);
                    }
                  });
              f.model.always("no handler", state -> state.get(f.y) == 0);
              f.model.eventuallyAlways("written", state -> state.get(f.x) == 1);
            }));
  }

  @Test
  void wrappingEverythingIsNoCrash() {
    assertHolds(
        models(
            f -> {
              f.once(
                  "worker",
                  () -> {
                    try {
                      f.setX(1);
                    } catch (Throwable t) {
                      throw new IllegalStateException(t);
                    }
                  });
              f.model.eventuallyAlways("written", state -> state.get(f.x) == 1);
            }));
  }
}
