package dev.podrace.stress.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.lincheck.Twin;
import dev.podrace.stress.process.Alone;
import dev.podrace.stress.verdict.Result;
import dev.podrace.stress.verdict.Verdicts;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The explorer takes each call on an in-memory port as one step, too. */
@ExtendWith(Verdicts.Resolver.class)
final class PortsIT {
  /** Far more than any pair needs: running into it fails the test. */
  private static final int PAIR_RUNS = 20_000;

  /** A write of the store has so many places to switch at that its pairs do not end in minutes. */
  private static final List<String> OVER_THE_STORE = List.of("InMemoryApiServer", "StoreView");

  private static final int STORE_RUNS = 100;
  private static final int STRESS_RUNS = 300;

  private final Verdicts verdicts;

  PortsIT(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @ParameterizedTest
  @MethodSource(PortHarnesses.EACH)
  void eachPairIsLinearizable(PortHarness<?> port) {
    boolean exhausts = !OVER_THE_STORE.contains(port.name());
    Outcome outcome =
        port.shipped()
            .run(Check.Mode.MODEL, port.pairs(), exhausts ? PAIR_RUNS : Effort.times(STORE_RUNS));
    verdicts.add(outcome.as(port + ": pairs", Result.Variant.LOCKING));

    assertThat(outcome.failure()).isEmpty();
    if (exhausts) {
      assertThat(outcome.verdict()).as("%s", outcome).isEqualTo(Result.Verdict.EXHAUSTED);
    }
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
