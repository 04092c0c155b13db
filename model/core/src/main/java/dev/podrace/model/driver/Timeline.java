package dev.podrace.model.driver;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Time that passes only on request, with the work that happens in it. Tasks run one at a time,
 * oldest first, and take no time: an alarm rings only when no task is left. So the same requests
 * give the same run on any machine.
 *
 * <p>All fields are under this object's monitor, and tasks run outside it, on a thread that lives
 * while there is work.
 */
public final class Timeline {
  /** The API allows grace periods that would overflow a deadline. */
  private static final Duration NEVER = Duration.ofDays(100_000);

  private record Task(Object owner, Runnable action) {}

  private record Alarm(Duration deadline, long serial, Task task) {}

  private final Queue<Task> ready = new ArrayDeque<>();
  private final NavigableSet<Alarm> alarms =
      new TreeSet<>(Comparator.comparing(Alarm::deadline).thenComparingLong(Alarm::serial));
  private Duration now = Duration.ZERO;
  private Duration target = Duration.ZERO;
  private long serial;
  private int retiring;
  private @Nullable Thread thread;
  private @Nullable Task running;

  /** Creates a timeline at time zero. */
  public Timeline() {}

  /** Returns the time that has passed. */
  public synchronized Duration now() {
    return now;
  }

  /** Lets time pass, and waits until no task is left. An interrupt stops both where they are. */
  public synchronized void advance(Duration time) throws InterruptedException {
    if (Thread.currentThread().equals(thread)) {
      throw new IllegalStateException("a port cannot move the clock of the kubelet that calls it");
    }
    target = target.plus(time);
    ensureThread();
    try {
      while (thread != null) {
        wait();
      }
    } catch (InterruptedException e) {
      target = now;
      throw e;
    }
  }

  /**
   * Begins no task until all of these requests are made, so that their order is all that counts.
   */
  synchronized void atOnce(Runnable requests) {
    requests.run();
  }

  synchronized void execute(Object owner, Runnable action) {
    ready.add(new Task(owner, action));
    ensureThread();
  }

  Alarms alarmsOf(Object owner) {
    return new Alarms() {
      @Override
      public Duration now() {
        return Timeline.this.now();
      }

      @Override
      public Runnable schedule(Duration delay, Runnable action) {
        Alarm alarm = set(delay, new Task(owner, action));
        return () -> cancel(alarm);
      }
    };
  }

  /** Drops the owner's tasks and alarms, interrupts the one that runs, and waits for its end. */
  synchronized void retire(Object owner) {
    ready.removeIf(task -> task.owner().equals(owner));
    alarms.removeIf(alarm -> alarm.task().owner().equals(owner));
    retiring++;
    try {
      while (thread != null && running != null && running.owner().equals(owner)) {
        thread.interrupt();
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      retiring--;
    }
  }

  private synchronized Alarm set(Duration delay, Task task) {
    Duration wait = delay.isNegative() ? Duration.ZERO : delay;
    Alarm alarm = new Alarm(now.plus(wait.compareTo(NEVER) < 0 ? wait : NEVER), serial++, task);
    alarms.add(alarm);
    return alarm;
  }

  private synchronized void cancel(Alarm alarm) {
    alarms.remove(alarm);
  }

  private void ensureThread() {
    if (thread == null) {
      thread = new Thread(this::work, "podrace-manual-clock");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private void work() {
    for (Task task = next(); task != null; task = next()) {
      task.action().run();
    }
  }

  private synchronized @Nullable Task next() {
    // An interrupt was meant for the task that has just ended.
    boolean unused = Thread.interrupted();
    running = ready.poll();
    if (running == null && !alarms.isEmpty() && alarms.first().deadline().compareTo(target) <= 0) {
      Alarm due = alarms.first();
      alarms.remove(due);
      now = due.deadline();
      running = due.task();
    }
    if (running == null) {
      now = target;
      thread = null;
    }
    if (running == null || retiring > 0) {
      notifyAll();
    }
    return running;
  }
}
