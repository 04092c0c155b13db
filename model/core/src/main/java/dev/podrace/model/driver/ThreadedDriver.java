package dev.podrace.model.driver;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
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

  private final ScheduledThreadPoolExecutor clock;
  private final ExecutorService shared;

  /** Periodic passes have threads of their own, so that slow pods cannot starve the relist. */
  private final ExecutorService reserved;

  private final Map<Stage<P>, Duration> periodic;
  private final PassScheduler<P> scheduler;

  /** Creates a driver in which every wait is {@code speedUp} times shorter. */
  public ThreadedDriver(String name, int speedUp, Map<Stage<P>, Duration> periodic) {
    AtomicInteger count = new AtomicInteger();
    ThreadFactory threads =
        task -> {
          Thread thread = new Thread(task, "podrace-" + name + "-" + count.incrementAndGet());
          thread.setDaemon(true);
          return thread;
        };
    this.clock = new ScheduledThreadPoolExecutor(1, threads);
    this.clock.setRemoveOnCancelPolicy(true);
    this.shared = Executors.newFixedThreadPool(SHARED_THREADS, threads);
    this.reserved = Executors.newFixedThreadPool(Math.max(1, periodic.size()), threads);
    this.periodic = Map.copyOf(periodic);
    this.scheduler =
        new PassScheduler<>(
            pass -> this.periodic.containsKey(pass) ? reserved : shared,
            new ScaledAlarms(clock, speedUp));
  }

  @Override
  public Wakeups<P> wakeups() {
    return scheduler;
  }

  @Override
  public void start(P parts, BiFunction<Stage<P>, P, Stage<P>> runner) {
    scheduler.runStagesWith(runner);
    scheduler.start(parts, periodic);
  }

  @Override
  public void close() {
    scheduler.stop();
    List<ExecutorService> pools = List.of(clock, shared, reserved);
    pools.forEach(ExecutorService::shutdownNow);
    try {
      for (ExecutorService pool : pools) {
        pool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private record ScaledAlarms(ScheduledExecutorService clock, int speedUp) implements Alarms {
    @Override
    public Duration now() {
      return Duration.ofNanos(System.nanoTime()).multipliedBy(speedUp);
    }

    @Override
    public Runnable schedule(Duration delay, Runnable action) {
      long nanos = TimeUnit.NANOSECONDS.convert(delay) / speedUp;
      Future<?> scheduled = clock.schedule(action, nanos, TimeUnit.NANOSECONDS);
      return () -> scheduled.cancel(false);
    }
  }
}
