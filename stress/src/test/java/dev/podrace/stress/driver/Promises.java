package dev.podrace.stress.driver;

/**
 * What threads do to a scheduler, and whether it has kept its promises. The defaults are the
 * specification.
 */
interface Promises {
  String KEPT = "promises kept";
  String LOST = "lost a wake-up";
  String OVERLAP = "ran twice at once";
  String SURPLUS = "ran more often than it was woken";
  String LATE = "put off a wake-up";
  String LEAK = "left an alarm on the clock";

  /** Changes what the pass reads, then wakes it. */
  default void wake(int pass) {}

  /** Changes what the first pass reads, then asks for a run within so many seconds. */
  default void wakeWithin(int seconds) {}

  /** Changes what the first pass reads, then arms its timer. */
  default void arm() {}

  /** Disarms the timer, which releases the scheduler from what it owes for it. */
  default void cancel() {}

  /** Runs one queued task, if there is one. */
  default void work() {}

  /** Runs all the queued tasks as one step. */
  default void workAtOnce() {}

  /** Queues each task a second time, as two threads that wake a pass together may. */
  default void duplicate() {}

  /** Rings the earliest alarm, if there is one. */
  default void ring() {}

  /** Runs all that is queued as one step. The caller's own wake-up must then have had its run. */
  default String served() {
    return KEPT;
  }

  /** Says whether the clock will ring within a second. */
  default String isPrompt() {
    return KEPT;
  }

  /** Disarms the timer, and says whether that leaves the clock empty. */
  default String disarm() {
    return KEPT;
  }

  /** Rings every alarm and runs all that is queued, and gives the verdict. */
  default String settle() {
    return KEPT;
  }
}
