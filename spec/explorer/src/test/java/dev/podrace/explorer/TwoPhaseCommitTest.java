package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwoPhaseCommitTest {
  @ParameterizedTest(name = "{0} managers have {1} states")
  @CsvSource({"3, 288", "5, 8832", "7, 296448"})
  void hasTheKnownNumberOfStates(int managers, long states) {
    Result alone = search(managers, managers, 1);
    Result together = search(managers, managers, 4);

    assertThat(alone.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(alone.size().states()).isEqualTo(states);
    assertThat(together.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(together.size())
        .usingRecursiveComparison()
        .ignoringFields("elapsed")
        .isEqualTo(alone.size());
  }

  @Test
  void committingOnTooFewVotesIsCaught() {
    Counterexample run =
        Counterexamples.assertBreaks(() -> TwoPhaseCommit.model(3, 2), "consistent");

    assertThat(run.steps().stream().filter(Step::writes).map(step -> step.event().actor()))
        .containsExactlyInAnyOrder(
            "prepare 0", "hear 0", "prepare 1", "hear 1", "commit", "obey 0", "refuse 2");
  }

  @Test
  void threadsFindTheSameCounterexample() {
    assertThat(search(6, 5, 4)).hasToString(search(6, 5, 1).toString());
  }

  @Test
  void neverCommittingMissesAGoal() {
    assertThat(search(3, 4, 1).rule()).contains("all commit");
  }

  private static Result search(int managers, int votes, int threads) {
    return new Search(TwoPhaseCommit.model(managers, votes))
        .lazyReads(false)
        .threads(threads)
        .run();
  }
}
