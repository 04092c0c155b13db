package dev.podrace.model.driver;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Logged;
import dev.podrace.model.component.Concurrency;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The scheduler keeps the promises of {@link Wakeups}, on an executor and a clock that we turn. */
@ParameterizedClass
@EnumSource(Concurrency.class)
class PassSchedulerTest {
  private record Alarm(Duration at, Runnable action) {}

  @RegisterExtension final Logged logged = new Logged();

  private final Deque<Runnable> queued = new ArrayDeque<>();
  private final List<Alarm> alarms = new ArrayList<>();
  private final Deque<Runnable> duringRuns = new ArrayDeque<>();
  private final List<Long> runsAt = new ArrayList<>();
  private final List<Duration> cancelled = new ArrayList<>();
  private final Deque<Runnable> intruders = new ArrayDeque<>();
  private Duration now = Duration.ZERO;

  private final Stage<String> pass =
      parts -> {
        runsAt.add(now.toSeconds());
        Optional.ofNullable(duringRuns.poll()).ifPresent(Runnable::run);
        return Stage.done();
      };

  private final PassScheduler<String> scheduler;

  PassSchedulerTest(Concurrency concurrency) {
    scheduler =
        new PassScheduler<>(
            concurrency,
            any -> this::enqueue,
            new Alarms() {
              @Override
              public Duration now() {
                return now;
              }

              /** Only notes a cancellation, like a clock whose alarm has already begun to ring. */
              @Override
              public Runnable schedule(Duration delay, Runnable action) {
                intrude();
                alarms.add(new Alarm(now.plus(delay), action));
                return () -> cancelled.add(delay);
              }
            });
  }

  @BeforeEach
  void start() {
    scheduler.start("parts", Map.of(), Stage::run);
  }

  @Test
  void wakeUpsBeforeARunCountAsOne() {
    scheduler.wake(pass);
    scheduler.wake(pass);
    runFor(0);
    assertThat(runsAt).hasSize(1);
  }

  @Test
  void aWakeUpDuringARunGivesAnotherAfterIt() {
    duringRuns.add(
        () -> {
          scheduler.wake(pass);
          runsAt.add((long) -queued.size() - 1);
        });
    scheduler.wake(pass);
    runFor(0);
    assertThat(runsAt).containsExactly(0L, -1L, 0L);
  }

  @Test
  void aDelayedWakeUpOnlyComesForward() {
    Stream.of(9, 3, 6).forEach(delay -> scheduler.wakeWithin(Duration.ofSeconds(delay), pass));
    runFor(20);
    assertThat(runsAt).containsExactly(3L);
  }

  @Test
  void aRunUsesUpADelayedWakeUpButNotATimer() {
    scheduler.wakeWithin(Duration.ofSeconds(3), pass);
    scheduler.armTimer(Duration.ofSeconds(5), pass);
    scheduler.wake(pass);
    runFor(20);
    assertThat(runsAt).containsExactly(0L, 5L);
  }

  @Test
  void aTimerCanBePutOffOrCancelled() {
    scheduler.armTimer(Duration.ofSeconds(3), pass);
    scheduler.armTimer(Duration.ofSeconds(8), pass);
    runFor(10);
    scheduler.armTimer(Duration.ofSeconds(3), pass);
    scheduler.cancelTimer(pass);
    runFor(10);
    assertThat(runsAt).containsExactly(8L);
  }

  @Test
  void aPeriodicPassRepeatsUntilTheStop() {
    scheduler.start("parts", Map.of(pass, Duration.ofSeconds(4)), Stage::run);
    runFor(9);
    scheduler.stop();
    runFor(9);
    assertThat(runsAt).containsExactly(0L, 4L, 8L);
  }

  @Test
  void aPassThatThrowsRunsAgain() {
    duringRuns.add(
        () -> {
          throw new IllegalStateException("expected by the test");
        });
    scheduler.wake(pass);
    runFor(5);
    assertThat(runsAt).containsExactly(0L, 1L);
    assertThat(logged.entries())
        .singleElement()
        .asString()
        .contains("threw, and will run again", "expected by the test");
  }

  @Test
  void anEndlessDelayDoesNotOverflowAndStillComesForward() {
    runFor(1);
    scheduler.wakeWithin(ofSeconds(2), pass);
    scheduler.wakeWithin(ofSeconds(Long.MAX_VALUE), pass);
    runFor(5);

    assertThat(runsAt).containsExactly(3L);
  }

  @Test
  void aStopEndsAPassBetweenItsStages() {
    scheduler.wake(
        parts -> {
          scheduler.stop();
          return pass;
        });
    runFor(0);

    assertThat(runsAt).isEmpty();
  }

  @Test
  void anAlarmThatIsReplacedOrCancelledIsTakenOffTheClock() {
    scheduler.armTimer(ofSeconds(3), pass);
    scheduler.armTimer(ofSeconds(8), pass);
    scheduler.cancelTimer(pass);

    assertThat(cancelled).containsExactly(ofSeconds(3), ofSeconds(8));
  }

  @Test
  void aWakerThatStallsBeforeTheExecutorHoldsNoOtherUp() {
    intruders.add(
        () -> {
          scheduler.wake(pass);
          runFor(0);
          assertThat(runsAt).hasSize(1);
        });
    scheduler.wake(pass);
    runFor(0);
    assertThat(runsAt).hasSize(1);
  }

  @Test
  void aWakerThatStallsBeforeTheClockHoldsNoOtherUp() {
    intruders.add(
        () -> {
          scheduler.wakeWithin(ofSeconds(5), pass);
          runFor(5);
          assertThat(runsAt).containsExactly(3L);
        });
    scheduler.wakeWithin(ofSeconds(3), pass);
    runFor(5);
    assertThat(runsAt).containsExactly(3L);
  }

  @Test
  void anAlarmThatIsCancelledBeforeItIsSetDoesNotStayOnTheClock() {
    intruders.add(() -> scheduler.cancelTimer(pass));
    scheduler.armTimer(ofSeconds(3), pass);
    runFor(5);
    assertThat(cancelled).containsExactly(ofSeconds(3));
    assertThat(runsAt).isEmpty();
  }

  private void enqueue(Runnable task) {
    intrude();
    queued.add(task);
  }

  private void intrude() {
    Optional.ofNullable(intruders.poll()).ifPresent(Runnable::run);
  }

  private void runFor(int seconds) {
    for (int second = 0; second <= seconds; second++) {
      now = now.plusSeconds(Math.min(second, 1));
      List<Alarm> due = alarms.stream().filter(alarm -> alarm.at().compareTo(now) <= 0).toList();
      alarms.removeAll(due);
      due.forEach(alarm -> alarm.action().run());
      while (!queued.isEmpty()) {
        queued.remove().run();
      }
    }
  }
}
