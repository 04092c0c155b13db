package dev.podrace.stress.driver;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.driver.Alarms;
import dev.podrace.model.driver.PassScheduler;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Check.Mode;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.process.Alone;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Verdicts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The real-thread driver loses no wake-up, and never runs a pass twice at once. */
@ExtendWith(Verdicts.Resolver.class)
final class PassSchedulerIT {
  private static final Rig.Pass PASS = new Rig.Pass();
  private static final int RUNS = 600;

  private static final Calls<Promises> CALLS =
      new Calls<Promises>()
          .tell("wake", Promises::wake)
          .tell("work", Promises::work)
          .ask("settle", Promises::settle);

  private static final List<Scenario> SCENARIOS =
      List.of(
          given("wake").race("work", "wake").then("settle"),
          given("wake").race("work", "wake; work").then("settle"),
          FRESH.race("wake; work", "wake; work").then("settle"));

  private static final class NoAlarms implements Alarms {
    @Override
    public Duration now() {
      return Duration.ZERO;
    }

    @Override
    public Runnable schedule(Duration delay, Runnable action) {
      throw new AssertionError("only a pass that threw would set an alarm here");
    }
  }

  private final Verdicts verdicts;

  PassSchedulerIT(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @Test
  void keepsItsPromisesUnderTheModelChecker() {
    Outcome outcome = check(Mode.MODEL, PassSchedulerIT::shipped);

    verdicts.add(outcome.as("PassScheduler: longer", Variant.LOCKING));
    assertThat(outcome.failure()).isEmpty();
  }

  @Test
  @Alone
  void keepsItsPromisesOnRealThreads() {
    Outcome outcome = check(Mode.STRESS, PassSchedulerIT::shipped);

    verdicts.add(outcome.as("PassScheduler: stress", Variant.LOCKING));
    assertThat(outcome.failure()).isEmpty();
  }

  @Test
  void aTwinThatIsDeafWhileItRunsIsCaught() {
    Outcome outcome = check(Mode.MODEL, PassSchedulerIT::clearingAfterTheRun);

    verdicts.add(outcome.as("PassScheduler: flag cleared after the run", Variant.BROKEN));
    assertThat(outcome.failure()).contains("Invalid execution results", Promises.LOST);
  }

  @Test
  void aTwinThatQueuesWhileItRunsIsCaught() {
    Outcome outcome = check(Mode.MODEL, PassSchedulerIT::clearingBeforeTheRun);

    verdicts.add(outcome.as("PassScheduler: flag cleared before the run", Variant.BROKEN));
    assertThat(outcome.failure()).contains("Invalid execution results", Promises.OVERLAP);
  }

  private static Outcome check(Mode mode, BiFunction<Rig, Executor, Runnable> scheduler) {
    return new Check<>(
            CALLS,
            () -> Subject.<Promises>of(new Rig(scheduler)),
            () -> Subject.<Promises>of(new Promises() {}))
        .run(mode, SCENARIOS, Effort.times(RUNS));
  }

  private static Runnable shipped(Rig rig, Executor executor) {
    PassScheduler<Rig> scheduler = new PassScheduler<>(pass -> executor, new NoAlarms());
    scheduler.start(rig, Map.of());
    return () -> scheduler.wake(PASS);
  }

  private static Runnable clearingAfterTheRun(Rig rig, Executor executor) {
    AtomicBoolean queued = new AtomicBoolean();
    return queueing(
        queued,
        executor,
        () -> {
          PASS.run(rig);
          queued.set(false);
        });
  }

  private static Runnable clearingBeforeTheRun(Rig rig, Executor executor) {
    AtomicBoolean queued = new AtomicBoolean();
    return queueing(
        queued,
        executor,
        () -> {
          queued.set(false);
          PASS.run(rig);
        });
  }

  private static Runnable queueing(AtomicBoolean queued, Executor executor, Runnable task) {
    return () -> {
      if (queued.compareAndSet(false, true)) {
        executor.execute(task);
      }
    };
  }
}
