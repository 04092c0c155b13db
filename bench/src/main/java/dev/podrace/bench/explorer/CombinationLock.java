package dev.podrace.bench.explorer;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * A planted bug. Three threads take ten steps each, and some steps in the middle of each are keys.
 * The lock opens if the keys come in turn, one from each thread, so a thread must be preempted
 * after every key but its last.
 */
final class CombinationLock {
  static final int THREADS = 3;
  static final int STEPS = 10;

  /** What the threads share. Each operation is atomic. */
  public interface Dial {
    /** A step that has no bearing on the lock. */
    void count();

    /** Moves the dial on if it shows {@code key}, and says whether it did. */
    boolean turn(int key);
  }

  record Reading(int shown, int counted) {}

  static final class AtomicDial implements Dial {
    private final AtomicInteger shown;
    private final AtomicInteger counted;

    AtomicDial(Reading reading) {
      shown = new AtomicInteger(reading.shown());
      counted = new AtomicInteger(reading.counted());
    }

    @Override
    public void count() {
      counted.incrementAndGet();
    }

    @Override
    public boolean turn(int key) {
      return shown.compareAndSet(key, key + 1);
    }

    Reading read() {
      return new Reading(shown.get(), counted.get());
    }
  }

  private static final int FIRST_KEY_STEP = 3;

  private CombinationLock() {}

  /** Takes one thread's steps, and says whether it opened the lock. */
  static boolean run(Dial dial, int thread, int switches) {
    int lastKey = switches + THREADS - 1;
    boolean opened = false;
    for (int step = 0; step < STEPS; step++) {
      int key = (step - FIRST_KEY_STEP) * THREADS + thread;
      if (step < FIRST_KEY_STEP || key > lastKey) {
        dial.count();
      } else {
        opened |= dial.turn(key) && key == lastKey;
      }
    }
    return opened;
  }
}
