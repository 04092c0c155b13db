package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @Test
  void retryingAFewTimesIsHarmless() {
    assertHolds(
        models(
            f -> {
              f.once("worker", () -> retry(5, () -> f.setX(f.x() + 1)));
              f.model.eventuallyAlways("written once", state -> state.get(f.x) == 1);
            }));
  }

  @ParameterizedTest(name = "{0} threads")
  @ValueSource(ints = {1, 3})
  void retryingForEverIsAnErrorThatNamesTheActor(int threads) {
    Fixture f = new Fixture(0);
    f.once("worker", () -> retry(Long.MAX_VALUE, () -> f.setX(1)));
    Search search = new Search(f.model).threads(threads);

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(search::run)
          .isInstanceOf(ModelException.class)
          .hasMessageContainingAll("'worker'", "x.set(1)", "catch Exception");
    }
  }

  @Test
  void searchMayRunWhileItsClassIsInitialized() {
    assertThat(SearchedEarly.RESULT.verdict()).isEqualTo(Verdict.HOLDS);
  }

  private static final class SearchedEarly {
    static final Result RESULT =
        new Search(models(f -> f.once("worker", () -> f.setX(1))).get()).run();
  }

  private static void retry(long times, Runnable call) {
    for (long attempt = 0; attempt < times; attempt++) {
      try {
        call.run();
        return;
      } catch (Throwable t) {
        // Tries again.
      }
    }
  }
}
