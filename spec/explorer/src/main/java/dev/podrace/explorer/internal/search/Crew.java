package dev.podrace.explorer.internal.search;

import dev.podrace.explorer.internal.replay.Watchdog;
import dev.podrace.explorer.internal.state.BitLayout;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Shares short jobs among threads. It uses bare threads because a future needs memory to report a
 * failure: with the heap full it never completes, and the search would hang.
 */
final class Crew implements AutoCloseable {
  interface Task {
    /** Does one item. Thread 0 is the one that called {@link Crew#run}. */
    void run(int thread, int item);
  }

  /** A thread that comes late finds every item taken, so nobody waits for it. */
  private static final class Job {
    final Thread owner = Thread.currentThread();
    final AtomicInteger taken = new AtomicInteger();
    final AtomicInteger done = new AtomicInteger();
    final int items;
    final Task task;

    Job(int items, Task task) {
      this.items = items;
      this.task = task;
    }
  }

  /** The next job mostly follows sooner than a sleeping thread could be woken. */
  private static final long SPIN_NANOS = 150_000;

  private final Thread[] helpers;
  private int started;
  private volatile Job current = new Job(0, (thread, item) -> {});
  private volatile boolean closed;
  private volatile @Nullable Throwable failure;

  Crew(int threads) {
    this.helpers = new Thread[threads - 1];
  }

  /** Does every item, and waits for all that were begun even if one fails. */
  void run(int items, boolean share, Task task) {
    Job job = new Job(items, task);
    int wanted = share ? Math.min(helpers.length, items - 1) : 0;
    while (started < wanted) {
      int thread = started + 1;
      helpers[started] = new Watchdog.Expendable(() -> help(thread), "podrace-explorer-" + thread);
      helpers[started++].start();
    }
    if (wanted > 0) {
      current = job;
      for (int i = 0; i < wanted; i++) {
        LockSupport.unpark(helpers[i]);
      }
    }
    work(job, 0);
    for (long since = System.nanoTime(); job.done.get() < items; ) {
      pause(since);
    }
    Throwable thrown = failure;
    failure = null;
    Watchdog.rethrow(thrown);
  }

  /** Waits for the threads to end, so that they keep no memory alive. */
  @Override
  public void close() {
    closed = true;
    boolean interrupted = false;
    for (int i = 0; i < started; i++) {
      LockSupport.unpark(helpers[i]);
      while (helpers[i].isAlive()) {
        try {
          helpers[i].join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void help(int thread) {
    while (!closed) {
      Job job = current;
      work(job, thread);
      for (long since = System.nanoTime(); current == job && !closed; ) {
        pause(since);
      }
    }
  }

  private void work(Job job, int thread) {
    for (int item = job.taken.getAndIncrement();
        item < job.items;
        item = job.taken.getAndIncrement()) {
      try {
        if (failure == null) {
          job.task.run(thread, item);
        }
      } catch (Throwable e) {
        fail(e);
      } finally {
        if (job.done.incrementAndGet() == job.items && thread != 0) {
          LockSupport.unpark(job.owner);
        }
      }
    }
  }

  private static void pause(long since) {
    if (System.nanoTime() - since < SPIN_NANOS) {
      Thread.onSpinWait();
    } else {
      LockSupport.park();
    }
  }

  /** Keeps the first failure, except that a request to widen the store must not hide a real one. */
  private synchronized void fail(Throwable thrown) {
    if (failure == null || failure instanceof BitLayout.Overflow) {
      failure = thrown;
    }
  }
}
