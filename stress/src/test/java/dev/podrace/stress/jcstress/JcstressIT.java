package dev.podrace.stress.jcstress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.stress.process.Alone;
import dev.podrace.stress.shard.Shard;
import dev.podrace.stress.verdict.Verdicts;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.openjdk.jcstress.infra.runners.TestList;

/**
 * No forbidden outcome shows, in a run in which every test ran and every twin was caught.
 *
 * <p>An implementation needs 1,000 samples, so a skipped test fails too. Too few samples, or a twin
 * whose bad outcome has not shown, first get up to three more launches, of 0.5, 2 and 10 s a JVM.
 * In those, an actor now and then gives up its CPU in the gap, since a busy machine may never run
 * both actors at once.
 */
@ExtendWith(Verdicts.Resolver.class)
@Alone
final class JcstressIT {
  private static final int MILLIS = Integer.getInteger("stress.jcstressMillis", 200);

  /** A twin's race needs both actors on a CPU at once, which a busy machine is slow to give. */
  private static final List<Integer> FURTHER_MILLIS = List.of(500, 2_000, 10_000);

  @ParameterizedTest
  @ArgumentsSource(Shard.Batches.class)
  void onlyTheTwinsShowABadOutcome(Shard batch, Verdicts verdicts) throws Exception {
    List<String> tests = batch.of(TestList.tests().stream().sorted().toList());
    Tally tally = new Tally(tests);

    if (!tests.isEmpty()) {
      Launch.run(tests, MILLIS, /* yielding= */ false, tally);
    }
    for (int millis : FURTHER_MILLIS) {
      if (tally.failures().isEmpty() && !tally.unfinished().isEmpty()) {
        Launch.run(tally.unfinished(), millis, /* yielding= */ true, tally);
      }
    }

    tally.rows().forEach(verdicts::add);
    assertThat(tally.problems()).isEmpty();
  }
}
