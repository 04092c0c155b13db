package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertBreaks;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ReductionTest {
  @Test
  void stagesForgetRepliesThatNoLongerMatter() {
    Supplier<Model> whole =
        models(
            f -> {
              countUp(f);
              f.once(
                  "reader",
                  () -> {
                    f.x();
                    f.x();
                    f.setY(1);
                  });
            });
    Supplier<Model> staged =
        models(
            f -> {
              countUp(f);
              f.model
                  .actor(
                      "reader",
                      0,
                      stage -> {
                        if (stage < 2) {
                          f.x();
                          return stage + 1;
                        }
                        f.setY(1);
                        return null;
                      })
                  .startsWoken();
            });

    assertThat(states(whole, false)).isEqualTo(47);
    assertThat(states(staged, false)).isEqualTo(25);
  }

  @Test
  void lazyReadsStoreNoStateForReadsThatNothingDisturbs() {
    Supplier<Model> readers =
        models(
            f -> {
              countUp(f);
              for (String name : List.of("a", "b", "c")) {
                f.once(
                    name,
                    () -> {
                      f.y();
                      f.y();
                    });
              }
            });

    assertThat(states(readers, false)).isEqualTo(5 * 4 * 4 * 4);
    assertThat(states(readers, true)).isEqualTo(4);
  }

  @Test
  void branchThatAnotherStandsForIsDropped() {
    Supplier<Model> poller =
        models(
            f -> {
              countUp(f);
              f.model.actor("poller", "poll", stage -> f.x() == 3 ? null : stage).periodic();
            });

    assertThat(states(poller, true)).isEqualTo(4);
  }

  @Test
  void counterexampleLeavesOutReadsThatPlayNoPart() {
    Counterexample run =
        assertBreaks(
            models(
                f -> {
                  countUp(f);
                  f.model
                      .actor(
                          "bystander",
                          () -> {
                            f.x();
                            f.x();
                          })
                      .periodic();
                  f.model.always("low", state -> state.get(f.x) < 3);
                }),
            "low");

    assertThat(run.steps()).extracting(step -> step.event().actor()).containsOnly("counter");
  }

  private static void countUp(Fixture f) {
    f.once(
        "counter",
        () -> {
          f.setX(1);
          f.setX(2);
          f.setX(3);
        });
  }

  private static long states(Supplier<Model> models, boolean lazy) {
    return new Search(models.get()).lazyReads(lazy).run().size().states();
  }
}
