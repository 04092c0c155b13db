package dev.podrace.model.driver;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pools and a clock on the JDK's lock-free collections. A thread parks only when it has nothing to
 * do. It says so first and then looks again, while whoever brings work adds it first and then looks
 * for a sleeper, so one of the two sees the other.
 */
final class LockFreeThreads implements Threads {
  private record Due(long nanos, long serial) implements Comparable<Due> {
    @Override
    public int compareTo(Due other) {
      int order = Long.compare(nanos, other.nanos);
      return order != 0 ? order : Long.compare(serial, other.serial);
    }
  }

  /** Some 146 years, so that no deadline overflows. */
  private static final long LONGEST = Long.MAX_VALUE / 2;

  private final ThreadFactory factory;
  private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
  private final ConcurrentNavigableMap<Due, Runnable> alarms = new ConcurrentSkipListMap<>();
  private final AtomicLong serial = new AtomicLong();
  private final long origin = System.nanoTime();
  private final Thread clock;
  private volatile long clockSleepsUntil;
  private volatile boolean closed;

  LockFreeThreads(ThreadFactory factory) {
    this.factory = factory;
    this.clock = factory.newThread(this::ringAlarms);
    start(clock);
  }

  @Override
  public Executor pool(int count) {
    return new Pool(count);
  }

  @Override
  public Runnable schedule(long nanos, Runnable action) {
    Due due = new Due(now() + Math.min(nanos, LONGEST), serial.incrementAndGet());
    alarms.put(due, action);
    if (due.nanos() < clockSleepsUntil) {
      LockSupport.unpark(clock);
    }
    return () -> alarms.remove(due);
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    threads.forEach(Thread::interrupt);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  /** A thread that {@link #close} does not find in the list sees that it is closed, and ends. */
  private void start(Thread thread) {
    threads.add(thread);
    thread.start();
  }

  /** It drops an interrupt that a task has left, and never that of {@link #close}. */
  private boolean isOpen() {
    boolean unused = Thread.interrupted();
    return !closed;
  }

  private long now() {
    return System.nanoTime() - origin;
  }

  private void ringAlarms() {
    while (isOpen()) {
      Map.Entry<Due, Runnable> first = alarms.firstEntry();
      long until = first == null ? Long.MAX_VALUE : first.getKey().nanos();
      if (first != null && until <= now()) {
        if (alarms.remove(first.getKey()) != null) {
          runGuarded(first.getValue());
        }
      } else if (clockSleepsUntil != until) {
        clockSleepsUntil = until;
      } else {
        LockSupport.parkNanos(this, until - now());
      }
    }
  }

  /** No other thread would take this one's place. */
  private static void runGuarded(Runnable task) {
    try {
      task.run();
    } catch (Throwable e) {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
    }
  }

  private final class Pool implements Executor {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final List<Hand> hands;

    Pool(int count) {
      this.hands = Stream.generate(Hand::new).limit(count).toList();
    }

    /** If none sleeps, each looks at the queue before it does. */
    @Override
    public void execute(Runnable task) {
      tasks.add(task);
      for (Hand hand : hands) {
        if (hand.rouse()) {
          return;
        }
      }
    }

    /** A thread of the pool, which is started when it is first needed. */
    private final class Hand {
      private final AtomicBoolean asleep = new AtomicBoolean(true);
      private volatile @Nullable Thread thread;

      boolean rouse() {
        if (!asleep.get() || !asleep.compareAndSet(true, false)) {
          return false;
        }
        Thread sleeper = thread;
        if (sleeper != null) {
          LockSupport.unpark(sleeper);
        } else if (!closed) {
          Thread first = factory.newThread(this::work);
          thread = first;
          start(first);
        }
        return true;
      }

      private void work() {
        while (isOpen()) {
          Runnable task = tasks.poll();
          if (task != null) {
            runGuarded(task);
            continue;
          }
          asleep.set(true);
          if (!tasks.isEmpty()) {
            asleep.set(false);
          }
          while (asleep.get() && isOpen()) {
            LockSupport.park(this);
          }
        }
      }
    }
  }
}
