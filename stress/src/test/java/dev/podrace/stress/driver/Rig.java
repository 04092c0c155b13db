package dev.podrace.stress.driver;

import dev.podrace.model.driver.Stage;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/** One pass under a scheduler. Lincheck's threads stand in for those of the executor. */
final class Rig implements Promises {
  /** Reads the news, and notes whether it had company. */
  record Pass() implements Stage<Rig> {
    @Override
    public Stage<Rig> run(Rig rig) {
      if (rig.running.getAndSet(true)) {
        rig.overlapped = true;
      }
      rig.seen = rig.news.get();
      rig.running.set(false);
      return Stage.done();
    }
  }

  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final AtomicInteger news = new AtomicInteger();
  private final AtomicBoolean running = new AtomicBoolean();
  private final Runnable waker;
  private volatile int seen;
  private volatile boolean overlapped;

  /** Takes what makes a scheduler, and returns the way to have that wake the pass. */
  Rig(BiFunction<Rig, Executor, Runnable> scheduler) {
    this.waker = scheduler.apply(this, tasks::add);
  }

  @Override
  public void wake() {
    news.incrementAndGet();
    waker.run();
  }

  @Override
  public void work() {
    Runnable task = tasks.poll();
    if (task != null) {
      task.run();
    }
  }

  @Override
  public String settle() {
    while (!tasks.isEmpty()) {
      work();
    }
    if (overlapped) {
      return OVERLAP;
    }
    return seen == news.get() ? KEPT : LOST;
  }
}
