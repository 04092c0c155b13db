package dev.podrace.model.driver;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The JDK's pools, each of which locks its queue. */
final class LockingThreads implements Threads {
  private static final RejectedExecutionHandler DROP = new ThreadPoolExecutor.DiscardPolicy();

  private final ThreadFactory factory;
  private final ScheduledThreadPoolExecutor clock;
  private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();

  LockingThreads(ThreadFactory factory) {
    this.factory = factory;
    this.clock = new ScheduledThreadPoolExecutor(1, factory, DROP);
    clock.setRemoveOnCancelPolicy(true);
    pools.add(clock);
  }

  @Override
  public Executor pool(int threads) {
    ExecutorService pool =
        new ThreadPoolExecutor(
            threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory, DROP);
    pools.add(pool);
    return pool;
  }

  @Override
  public Runnable schedule(long nanos, Runnable action) {
    Future<?> scheduled = clock.schedule(action, nanos, TimeUnit.NANOSECONDS);
    return () -> scheduled.cancel(false);
  }

  @Override
  public void close() throws InterruptedException {
    pools.forEach(ExecutorService::shutdownNow);
    for (ExecutorService pool : pools) {
      pool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    }
  }
}
