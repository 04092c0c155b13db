package dev.podrace.stress.driver;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.driver.PassScheduler;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Check.Mode;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.process.Alone;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Result.Verdict;
import dev.podrace.stress.verdict.Verdicts;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The scheduler loses no wake-up, and never runs a pass twice at once, in both forms.
 *
 * <p>It also runs no pass more often than it was woken, keeps the earlier of two deadlines, and
 * leaves no cancelled alarm on the clock. A waker gets its run wherever another waker has stalled.
 *
 * <p>{@code protocol} exhausts 10 races of two threads that wake, run, arm, cancel and ring. {@code
 * longer} gives 200 runs to each of 3 races of up to three threads, and {@code stress} gives all of
 * them 300 runs on real threads. The lock-free form is also checked for obstruction-freedom.
 *
 * <p>Four twins must be caught: one that is deaf while the pass runs, one that starts a second run,
 * one that relies on a stalled waker, and one with a monitor.
 */
@ExtendWith(Verdicts.Resolver.class)
final class PassSchedulerIT {
  /** Far more than any race of the protocol needs: running into it fails the test. */
  private static final int PROTOCOL_RUNS = 100_000;

  private static final int LONGER_RUNS = 200;
  private static final int STRESS_RUNS = 300;

  private static final Calls<Promises> CALLS =
      new Calls<Promises>()
          .tell("wake", rig -> rig.wake(0))
          .tell("wake another", rig -> rig.wake(1))
          .tell("wake in 1 s", rig -> rig.wakeWithin(1))
          .tell("wake in 5 s", rig -> rig.wakeWithin(5))
          .tell("arm", Promises::arm)
          .tell("cancel", Promises::cancel)
          .tell("work", Promises::work)
          .tell("work at once", Promises::workAtOnce)
          .tell("duplicate", Promises::duplicate)
          .tell("ring", Promises::ring)
          .ask("served", Promises::served)
          .ask("is prompt", Promises::isPrompt)
          .ask("disarm", Promises::disarm)
          .ask("settle", Promises::settle);

  private static final Scenario WAKE_DURING_A_RUN =
      given("wake").race("work", "wake; work at once").then("settle");

  /** The second waker must get its run, wherever the first has stalled. */
  private static final Scenario TWO_WAKERS = FRESH.race("wake", "wake; served").then("settle");

  private static final List<Scenario> PROTOCOL =
      List.of(
          WAKE_DURING_A_RUN,
          TWO_WAKERS,
          FRESH.race("wake", "wake another").then("settle"),
          given("wake", "duplicate").race("work", "work").then("settle"),
          given("wake").race("work", "wake in 1 s").then("settle"),
          given("wake in 1 s").race("ring", "wake in 5 s").then("settle"),
          FRESH.race("wake in 1 s", "wake in 5 s").then("is prompt", "settle"),
          given("arm").race("ring", "arm").then("settle"),
          given("arm").race("ring", "cancel").then("disarm", "settle"),
          FRESH.race("arm", "cancel").then("disarm", "settle"));

  private static final List<Scenario> LONGER =
      List.of(
          FRESH.race("wake; work", "wake; work").then("settle"),
          given("wake", "wake in 1 s").race("work", "ring; work", "wake; work").then("settle"),
          FRESH.race("arm", "arm", "wake another; work").then("disarm", "settle"));

  private final Verdicts verdicts;

  PassSchedulerIT(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @ParameterizedTest
  @EnumSource
  void everyInterleavingOfTheProtocolKeepsThePromises(Concurrency kind) {
    Outcome outcome = check(rig -> shipped(kind, rig)).run(Mode.of(kind), PROTOCOL, PROTOCOL_RUNS);

    record(outcome, "protocol", kind);
    assertThat(outcome.verdict()).as("runs: %s", outcome.runs()).isEqualTo(Verdict.EXHAUSTED);
  }

  @ParameterizedTest
  @EnumSource
  void longerScenariosKeepThePromises(Concurrency kind) {
    Check<Promises> check = check(rig -> shipped(kind, rig));
    record(check.run(Mode.of(kind), LONGER, Effort.times(LONGER_RUNS)), "longer", kind);
  }

  @ParameterizedTest
  @EnumSource
  @Alone
  void realThreadsKeepThePromises(Concurrency kind) {
    Check<Promises> check = check(rig -> shipped(kind, rig));
    List<Scenario> all = Lists.concat(PROTOCOL, LONGER);
    record(check.run(Mode.STRESS, all, Effort.times(STRESS_RUNS)), "stress", kind);
  }

  @Test
  void aTwinThatIsDeafWhileItRunsIsCaught() {
    assertThat(
            failureOf(
                "flag cleared after the run",
                BrokenSchedulers.ClearsAfterTheRun::new,
                WAKE_DURING_A_RUN))
        .contains("Invalid execution results", Promises.LOST);
  }

  @Test
  void aTwinThatQueuesWhileItRunsIsCaught() {
    assertThat(
            failureOf(
                "flag cleared before the run",
                BrokenSchedulers.ClearsBeforeTheRun::new,
                WAKE_DURING_A_RUN))
        .contains("Invalid execution results", Promises.OVERLAP);
  }

  @Test
  void aTwinThatReliesOnAnotherWakerIsCaught() {
    assertThat(
            failureOf(
                "no help for a stalled waker",
                BrokenSchedulers.ClearsBeforeTheRun::new,
                TWO_WAKERS))
        .contains("Invalid execution results", Promises.LOST);
  }

  @Test
  void aTwinWithAMonitorDoesNotPassAsNonBlocking() {
    assertThat(failureOf("one monitor", BrokenSchedulers.TakesAMonitor::new, TWO_WAKERS))
        .contains("should be non-blocking");
  }

  private void record(Outcome outcome, String test, Concurrency kind) {
    verdicts.add(outcome.as("PassScheduler: " + test, Variant.of(kind)));
    assertThat(outcome.failure()).isEmpty();
  }

  private String failureOf(String flaw, Function<Rig, Wakeups<Rig>> twin, Scenario scenario) {
    Outcome outcome = check(twin).run(Mode.MODEL_NON_BLOCKING, List.of(scenario), PROTOCOL_RUNS);
    verdicts.add(outcome.as("PassScheduler: " + flaw, Variant.BROKEN));
    return outcome.failure();
  }

  private static Check<Promises> check(Function<Rig, Wakeups<Rig>> scheduler) {
    return new Check<>(
        CALLS,
        () -> Subject.<Promises>of(new Rig(scheduler)),
        () -> Subject.<Promises>of(new Promises() {}));
  }

  private static Wakeups<Rig> shipped(Concurrency kind, Rig rig) {
    PassScheduler<Rig> scheduler = new PassScheduler<>(kind, pass -> rig, rig);
    scheduler.start(rig, Map.of(), Stage::run);
    return scheduler;
  }
}
