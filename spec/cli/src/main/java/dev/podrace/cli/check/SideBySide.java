package dev.podrace.cli.check;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * Runs searches ahead of their turn, one to a thread. Most of a small search is spent in learning
 * its steps, which one thread does alone.
 */
final class SideBySide implements AutoCloseable {
  private final ExecutorService threads;
  private final List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();

  SideBySide(List<Check> checks, int width, Function<Check, Outcome> search) {
    threads =
        Executors.newFixedThreadPool(width, new ThreadFactoryBuilder().setDaemon(true).build());
    checks.forEach(
        check -> outcomes.add(CompletableFuture.supplyAsync(() -> search.apply(check), threads)));
  }

  boolean has(int index) {
    return index < outcomes.size();
  }

  /** Waits for a search, and throws what it threw. */
  Outcome await(int index) {
    try {
      return outcomes.get(index).join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }

  @Override
  public void close() {
    outcomes.forEach(outcome -> outcome.cancel(false));
    threads.shutdown();
  }
}
