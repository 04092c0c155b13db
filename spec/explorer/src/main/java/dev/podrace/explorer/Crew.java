package dev.podrace.explorer;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one batch of work on several threads. It uses bare threads because a future needs memory to
 * report a failure: with the heap full it never completes, and the search would hang.
 */
final class Crew {
  private @Nullable Throwable failure;

  private Crew() {}

  /**
   * Runs {@code work} once with each tool, the first on this thread. Waits for all of them even if
   * one fails, since the store must stand still until then.
   */
  static <T> void run(List<T> tools, Consumer<T> work) {
    Crew crew = new Crew();
    Thread[] helpers = new Thread[tools.size() - 1];
    for (int i = 0; i < helpers.length; i++) {
      T tool = tools.get(i + 1);
      helpers[i] = new Thread(() -> crew.attempt(work, tool), "podrace-explorer-" + (i + 1));
    }
    try {
      for (Thread helper : helpers) {
        helper.start();
      }
      crew.attempt(work, tools.get(0));
    } finally {
      awaitAll(helpers);
    }
    crew.rethrow();
  }

  private <T> void attempt(Consumer<T> work, T tool) {
    try {
      work.accept(tool);
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  /** Keeps the first failure, except that a request to widen the store must not hide a real one. */
  private synchronized void fail(Throwable thrown) {
    if (failure == null || failure instanceof BitLayout.Overflow) {
      failure = thrown;
    }
  }

  private synchronized void rethrow() {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  /** A batch is short, so an interrupt is left for the caller to see. */
  private static void awaitAll(Thread[] helpers) {
    boolean interrupted = false;
    for (Thread helper : helpers) {
      while (helper.isAlive()) {
        try {
          helper.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
