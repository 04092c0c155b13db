package dev.podrace.stress.jcstress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.stress.verdict.Result;
import dev.podrace.stress.verdict.Result.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.annotations.Expect;

/** The ways in which a run of jcstress fails the build, though jcstress may exit with 0. */
final class TallyTest {
  private static final String TEST = PhaseAndReady.class.getName();

  private final Tally tally = new Tally(List.of(TEST));

  @Test
  void aRunWithSamplesAndACaughtTwinPasses() {
    sampleTheShippedCode(Tally.FLOOR);
    catchTheTwin(1);

    assertThat(tally.problems()).isEmpty();
    assertThat(tally.unfinished()).isEmpty();
    assertThat(tally.rows())
        .extracting(Result::verdict)
        .containsExactly(Verdict.SAMPLED, Verdict.SAMPLED, Verdict.VIOLATED);
  }

  @Test
  void oneForbiddenOutcomeFails() {
    sampleTheShippedCode(Tally.FLOOR);
    catchTheTwin(1);
    tally.add(new Tally.Seen(TEST, "lock-free, Failed and Ready", Expect.FORBIDDEN, 1));

    assertThat(tally.problems()).singleElement().asString().contains("forbidden");
    assertThat(tally.rows())
        .extracting(Result::verdict)
        .containsExactly(Verdict.SAMPLED, Verdict.VIOLATED, Verdict.VIOLATED);
  }

  @Test
  void aTestThatNeverRanFails() {
    assertThat(tally.problems()).anyMatch(problem -> problem.contains("never ran"));
    assertThat(tally.rows()).isEmpty();
  }

  @Test
  void aTestWithFewSamplesGetsMoreTimeAndFailsWithoutIt() {
    sampleTheShippedCode(Tally.FLOOR - 1);
    catchTheTwin(1);

    assertThat(tally.unfinished()).containsExactly(TEST);
    assertThat(tally.problems()).hasSize(2).allMatch(problem -> problem.contains("has only"));
  }

  @Test
  void aTwinAtLargeGetsMoreTimeAndFailsWithoutIt() {
    sampleTheShippedCode(Tally.FLOOR);
    catchTheTwin(0);

    assertThat(tally.unfinished()).containsExactly(TEST);
    assertThat(tally.problems()).singleElement().asString().contains("never showed");
  }

  private void sampleTheShippedCode(long count) {
    tally.add(new Tally.Seen(TEST, "locking, Running and Ready", Expect.ACCEPTABLE, count));
    tally.add(new Tally.Seen(TEST, "lock-free, Running and Ready", Expect.ACCEPTABLE, count));
  }

  private void catchTheTwin(long count) {
    tally.add(
        new Tally.Seen(TEST, "broken, Failed and Ready", Expect.ACCEPTABLE_INTERESTING, count));
  }
}
