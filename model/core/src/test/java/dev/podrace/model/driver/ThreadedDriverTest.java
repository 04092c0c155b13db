package dev.podrace.model.driver;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each test waits for something that must happen, and never for a time. */
@Timeout(120)
@ParameterizedClass
@EnumSource(Concurrency.class)
class ThreadedDriverTest {
  @Parameter Concurrency concurrency;

  private final BlockingQueue<Thread> runs = new LinkedBlockingQueue<>();
  private final Stage<String> pass =
      parts -> {
        runs.add(Thread.currentThread());
        return Stage.done();
      };

  @Test
  void aWaitIsShortenedByTheSpeedUpAndItsPassRunsOnANamedDaemon() throws InterruptedException {
    try (Driver<String> driver = new ThreadedDriver<>(concurrency, "test", 1_000_000, Map.of())) {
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

    try (Driver<String> driver =
        new ThreadedDriver<>(concurrency, "test", 1, Map.of(pass, ofMillis(1)))) {
      driver.start("parts");
      IntStream.range(0, 20)
          .forEach(number -> driver.wakeups().wake(new Block(number, blocked, interrupted)));
      blocked.await();
      runs.clear();
      runs.take();
    }

    assertThat(interrupted).hasValue(16);
  }

  /**
   * Each wake-up meets a thread that is on its way to sleep, and a lost one would hang the test.
   */
  @Test
  void noTaskOrAlarmIsLostToAThreadThatFallsAsleep() throws InterruptedException {
    try (Driver<String> driver = new ThreadedDriver<>(concurrency, "test", 1, Map.of())) {
      driver.start("parts");
      driver.wakeups().armTimer(Duration.ofSeconds(Long.MAX_VALUE), parts -> Stage.done());
      for (int i = 0; i < 1_000; i++) {
        driver.wakeups().wakeWithin(Duration.ofNanos(i), pass);
        assertThat(runs.take()).isNotSameAs(Thread.currentThread());
      }
    }
  }

  @Test
  void anInterruptThatAPassLeavesDoesNotReachTheNext() throws InterruptedException {
    BlockingQueue<Boolean> interrupted = new LinkedBlockingQueue<>();
    Stage<String> careless =
        parts -> {
          interrupted.add(Thread.currentThread().isInterrupted());
          Thread.currentThread().interrupt();
          return Stage.done();
        };
    try (Driver<String> driver = new ThreadedDriver<>(concurrency, "test", 1, Map.of())) {
      driver.start("parts");
      for (int i = 0; i < 40; i++) {
        driver.wakeups().wake(careless);
        assertThat(interrupted.take()).isFalse();
      }
    }
  }
}
