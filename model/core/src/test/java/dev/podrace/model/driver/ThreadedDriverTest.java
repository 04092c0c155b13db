package dev.podrace.model.driver;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each test waits for something that must happen, and never for a time. */
@Timeout(120)
class ThreadedDriverTest {
  private final BlockingQueue<Thread> runs = new LinkedBlockingQueue<>();
  private final Stage<String> pass =
      parts -> {
        runs.add(Thread.currentThread());
        return Stage.done();
      };

  @Test
  void aWaitIsShortenedByTheSpeedUpAndItsPassRunsOnANamedDaemon() throws InterruptedException {
    try (Driver<String> driver = new ThreadedDriver<>("test", 1_000_000, Map.of())) {
      driver.start("parts");

      driver.wakeups().armTimer(ofHours(1), pass);

      Thread thread = runs.take();
      assertThat(thread.getName()).startsWith("podrace-test-");
      assertThat(thread.isDaemon()).isTrue();
    }
  }

  @Test
  void aPeriodicPassGoesOnWhileEveryOtherThreadIsBlockedAndClosingEndsThemAll()
      throws InterruptedException {
    CountDownLatch blocked = new CountDownLatch(16);
    AtomicInteger interrupted = new AtomicInteger();
    record Block(int number, CountDownLatch blocked, AtomicInteger interrupted)
        implements Stage<String> {
      @Override
      public Stage<String> run(String parts) {
        blocked.countDown();
        try {
          new CountDownLatch(1).await();
        } catch (InterruptedException e) {
          interrupted.incrementAndGet();
        }
        return this;
      }
    }

    try (Driver<String> driver = new ThreadedDriver<>("test", 1, Map.of(pass, ofMillis(1)))) {
      driver.start("parts");
      IntStream.range(0, 20)
          .forEach(number -> driver.wakeups().wake(new Block(number, blocked, interrupted)));
      blocked.await();
      runs.clear();
      runs.take();
    }

    assertThat(interrupted).hasValue(16);
  }
}
