package dev.podrace.model.driver;

import dev.podrace.model.component.Concurrency;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/**
 * The threads and the clock behind a {@link PassScheduler}. Their number does not grow with pods.
 */
public final class ThreadedDriver<P> implements Driver<P> {
  /** Port calls block, so there are more threads than cores. */
  private static final int SHARED_THREADS = 16;

  private final Threads threads;
  private final Map<Stage<P>, Duration> periodic;
  private final PassScheduler<P> scheduler;

  /** Creates a driver in which every wait is {@code speedUp} times shorter. */
  public ThreadedDriver(
      Concurrency concurrency, String name, int speedUp, Map<Stage<P>, Duration> periodic) {
    AtomicInteger count = new AtomicInteger();
    ThreadFactory factory =
        task -> {
          Thread thread = new Thread(task, "podrace-" + name + "-" + count.incrementAndGet());
          thread.setDaemon(true);
          return thread;
        };
    this.threads =
        switch (concurrency) {
          case LOCKING -> new LockingThreads(factory);
          case LOCK_FREE -> new LockFreeThreads(factory);
        };
    this.periodic = Map.copyOf(periodic);
    Executor shared = threads.pool(SHARED_THREADS);
    // Periodic passes have threads of their own, so that slow pods cannot starve the relist.
    Executor reserved = threads.pool(Math.max(1, periodic.size()));
    this.scheduler =
        new PassScheduler<>(
            concurrency,
            pass -> this.periodic.containsKey(pass) ? reserved : shared,
            new ScaledAlarms(threads, speedUp));
  }

  @Override
  public Wakeups<P> wakeups() {
    return scheduler;
  }

  @Override
  public void start(P parts, BiFunction<Stage<P>, P, Stage<P>> runner) {
    scheduler.start(parts, periodic, runner);
  }

  @Override
  public void close() {
    scheduler.stop();
    try {
      threads.close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private record ScaledAlarms(Threads threads, int speedUp) implements Alarms {
    @Override
    public Duration now() {
      return Duration.ofNanos(System.nanoTime()).multipliedBy(speedUp);
    }

    @Override
    public Runnable schedule(Duration delay, Runnable action) {
      return threads.schedule(TimeUnit.NANOSECONDS.convert(delay) / speedUp, action);
    }
  }
}
