package dev.podrace.model.driver;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class TimelineTest {
  private final Timeline timeline = new Timeline();
  private final Alarms alarms = timeline.alarmsOf("owner");
  private final List<String> log = new CopyOnWriteArrayList<>();

  @Test
  void alarmsRingByTheirDeadlinesAndThenInTheOrderOfTheirSetting() throws InterruptedException {
    alarms.schedule(ofSeconds(5), note("late"));
    alarms.schedule(ofSeconds(2), note("first"));
    alarms.schedule(ofSeconds(2), note("second"));
    alarms.schedule(ofSeconds(-1), note("overdue"));
    alarms.schedule(ofSeconds(6), note("beyond"));
    alarms.schedule(ofSeconds(Long.MAX_VALUE), note("never"));
    alarms.schedule(ofSeconds(1), note("cancelled")).run();

    timeline.advance(ofSeconds(5));

    assertThat(log).containsExactly("overdue@0", "first@2", "second@2", "late@5");
  }

  @Test
  void anAlarmWaitsUntilNoTaskIsLeft() throws InterruptedException {
    timeline.execute(
        "owner",
        () -> {
          alarms.schedule(Duration.ZERO, note("alarm"));
          timeline.execute("owner", note("task"));
        });

    timeline.advance(ofSeconds(3));

    assertThat(log).containsExactly("task@0", "alarm@0");
    assertThat(timeline.now()).hasSeconds(3);
  }

  @Test
  void retiringDropsTheWorkOfOneOwnerAlone() throws InterruptedException {
    timeline.execute(
        "test",
        () -> {
          for (String owner : List.of("owner", "other")) {
            timeline.execute(owner, note(owner));
            timeline.alarmsOf(owner).schedule(ofSeconds(1), note(owner));
          }
          timeline.retire("owner");
        });

    timeline.advance(ofSeconds(1));

    assertThat(log).containsExactly("other@0", "other@1");
  }

  @Test
  void aTaskCannotMoveItsOwnClock() throws InterruptedException {
    timeline.execute(
        "owner",
        () -> {
          try {
            timeline.advance(ofSeconds(1));
          } catch (IllegalStateException | InterruptedException e) {
            log.add(e.getMessage());
          }
        });

    timeline.advance(Duration.ZERO);

    assertThat(log).containsExactly("a port cannot move the clock of the kubelet that calls it");
  }

  @Test
  void anInterruptStopsTimeWhereItIs() throws InterruptedException {
    Thread test = Thread.currentThread();
    Semaphore stopped = new Semaphore(0);
    alarms.schedule(
        ofSeconds(2),
        () -> {
          test.interrupt();
          stopped.acquireUninterruptibly();
        });

    assertThatThrownBy(() -> timeline.advance(ofSeconds(9)))
        .isInstanceOf(InterruptedException.class);
    stopped.release();
    timeline.advance(Duration.ZERO);

    assertThat(timeline.now()).hasSeconds(2);
  }

  @Test
  void retiringInterruptsTheOwnersTaskAndWaitsForItAloneToEnd() throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    Semaphore retired = new Semaphore(0);
    timeline.execute(
        "owner",
        () -> {
          begun.countDown();
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            log.add("interrupted on a daemon: " + Thread.currentThread().isDaemon());
          }
        });
    timeline.execute("other", retired::acquireUninterruptibly);
    begun.await();

    timeline.retire("owner");

    assertThat(log).containsExactly("interrupted on a daemon: true");
    retired.release();
  }

  private Runnable note(String name) {
    return () -> log.add(name + "@" + alarms.now().toSeconds());
  }
}
