package dev.podrace.junit;

import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Your code, watching a pod. Each check runs it over every history at once, and fails with an
 * {@link AssertionError} that gives the shortest history that breaks it, its cause and how to
 * replay it. So does an exception from the code, or a failed assertion in the rule.
 *
 * @param <S> the code's result, or its state
 */
public final class Watcher<S extends @Nullable Object> {
  private final HistorySource source;
  private final Code<S> code;

  Watcher(HistorySource source, Code<S> code) {
    this.source = source;
    this.code = code;
  }

  /**
   * Checks that the rule holds after every update.
   *
   * @param rule what must hold, in a sentence for the failure's message
   * @param holds takes what the code made of the update, and the truth when that was written
   */
  public synchronized Watcher<S> always(String rule, BiPredicate<S, Truth> holds) {
    new HistoryCheck<>(source, code, rule, holds, false).run();
    return this;
  }

  /**
   * Checks that the rule holds whenever no further update need come: nothing more happens without a
   * fault, and the watcher has seen the latest version. This finds code that would wait for ever.
   *
   * @param rule what must hold, in a sentence for the failure's message
   * @param holds takes what the code made of the last update, and the truth at rest
   */
  public synchronized Watcher<S> atRest(String rule, BiPredicate<S, Truth> holds) {
    new HistoryCheck<>(source, code, rule, holds, true).run();
    return this;
  }
}
