package dev.podrace.stress.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.lincheck.Twin;
import dev.podrace.stress.process.Alone;
import dev.podrace.stress.verdict.Result;
import dev.podrace.stress.verdict.Verdicts;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The explorer takes each call on an in-memory port as one step, too. */
@ExtendWith(Verdicts.Resolver.class)
final class PortsIT {
  /** Far more than any pair needs: running into it fails the test. */
  private static final int PAIR_RUNS = 20_000;

  private static final int STRESS_RUNS = 300;

  private final Verdicts verdicts;

  PortsIT(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @ParameterizedTest
  @MethodSource(PortHarnesses.EACH)
  void everyInterleavingOfEachPairIsLinearizable(PortHarness<?> port) {
    Outcome outcome = port.shipped().run(Check.Mode.MODEL, port.pairs(), PAIR_RUNS);

    verdicts.add(outcome.as(port + ": pairs", Result.Variant.LOCKING));
    assertThat(outcome.verdict()).as("%s", outcome).isEqualTo(Result.Verdict.EXHAUSTED);
  }

  @ParameterizedTest
  @MethodSource(PortHarnesses.EACH)
  @Alone
  void realThreadsGiveLinearizableResults(PortHarness<?> port) {
    Outcome outcome =
        port.shipped().run(Check.Mode.STRESS, port.pairs(), Effort.times(STRESS_RUNS));

    verdicts.add(outcome.as(port + ": stress", Result.Variant.LOCKING));
    assertThat(outcome.failure()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(PortHarnesses.EACH)
  void theTwinIsCaught(PortHarness<?> port) {
    Outcome outcome = port.twin().run(Check.Mode.MODEL, port.pairs(), PAIR_RUNS);

    verdicts.add(outcome.as(port + ": " + Twin.Flaw.DROPPED_LOCK, Result.Variant.BROKEN));
    assertThat(outcome.failure())
        .contains("Invalid execution results", Twin.Flaw.DROPPED_LOCK.culprit);
  }
}
