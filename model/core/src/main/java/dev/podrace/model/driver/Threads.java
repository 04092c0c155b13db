package dev.podrace.model.driver;

import java.util.concurrent.Executor;

/** The threads of one driver. What they are given after {@link #close} is dropped. */
sealed interface Threads permits LockingThreads, LockFreeThreads {
  /** Returns a new pool, whose threads take its tasks oldest first. */
  Executor pool(int threads);

  /** Runs a short action after the delay, unless what is returned has been run to cancel it. */
  Runnable schedule(long nanos, Runnable action);

  /** Interrupts all threads, and waits for their end. */
  void close() throws InterruptedException;
}
