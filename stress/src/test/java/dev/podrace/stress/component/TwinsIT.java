package dev.podrace.stress.component;

import static dev.podrace.stress.component.ComponentsIT.LONGER_RUNS;
import static dev.podrace.stress.component.ComponentsIT.PAIR_RUNS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.lincheck.Check.Mode;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Verdicts;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The harnesses can fail. Messages are matched, since a hang or a crash throws the same error.
 *
 * <p>Each harness has a twin with a dropped lock, a check-then-act or a compare-and-set with no
 * retry. Each locking implementation must also fail the check for obstruction-freedom.
 */
@ExtendWith(Verdicts.Resolver.class)
final class TwinsIT {
  private static final String NOT_LINEARIZABLE = "Invalid execution results";

  private final Verdicts verdicts;

  TwinsIT(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @ParameterizedTest
  @MethodSource("dev.podrace.stress.component.Harnesses#selected")
  void theTwinIsCaught(Harness<?, ?> harness) {
    Outcome outcome = harness.checkOfTwin().run(Mode.MODEL, harness.pairs(), PAIR_RUNS);

    verdicts.add(outcome.as(harness + ": " + harness.flaw(), Variant.BROKEN));
    assertThat(outcome.failure()).contains(NOT_LINEARIZABLE, harness.flaw().culprit);
  }

  /** It also shows that Lincheck sees into the shipped code behind each harness. */
  @ParameterizedTest
  @MethodSource("dev.podrace.stress.component.Harnesses#selected")
  void lockingCodeDoesNotPassAsNonBlocking(Harness<?, ?> harness) {
    Outcome outcome =
        harness.check(Concurrency.LOCKING).run(Mode.MODEL_NON_BLOCKING, harness.pairs(), PAIR_RUNS);

    verdicts.add(outcome.as(harness + ": monitors taken for non-blocking", Variant.BROKEN));
    assertThat(outcome.failure()).contains("should be non-blocking", "Locking");
  }

  @Test
  void aSnapshotThatReadsEachCellOnceIsCaught() {
    Outcome outcome = searchLongerConflicts(BrokenCells.OneSweep::new);

    verdicts.add(outcome.as("Cells: snapshot in one sweep", Variant.BROKEN));
    assertThat(outcome.failure()).contains(NOT_LINEARIZABLE, "sweepOnce");
  }

  /** Fails if the model checker is told to ignore the code that publishes a cell. */
  @Test
  void aRaceOnACellThatWasJustAddedIsCaught() {
    Outcome outcome = searchLongerConflicts(BrokenCells.Unlocked::new);

    verdicts.add(outcome.as("Cells: new cell without a lock", Variant.BROKEN));
    assertThat(outcome.failure()).contains(NOT_LINEARIZABLE, "updateWithoutLock");
  }

  /** With the budget that the shipped code gets by default. */
  private static Outcome searchLongerConflicts(Supplier<CellsHarness.Counters> broken) {
    return CellsHarness.HARNESS
        .check(() -> Subject.of(broken.get()))
        .run(Mode.MODEL, CellsHarness.HARNESS.longerConflicts(), LONGER_RUNS);
  }
}
