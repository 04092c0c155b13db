package dev.podrace.junit;

import dev.podrace.junit.internal.guard.NoVerdict;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Your code, watching a pod. Each check runs it over every history at once, and fails with an
 * {@link AssertionError} that gives the shortest history that breaks it, its cause and how to
 * replay it. So does an exception from the code, or a failed assertion in the rule. Code that keeps
 * a state of its own, waits or uses another thread gets an {@link IllegalStateException}.
 *
 * @param <S> the code's result, or its state
 */
public final class Watcher<S extends @Nullable Object> {
  private final HistorySource source;
  private final Code<S> code;
  private boolean hasJudged;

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
    return check(new Rule<>(rule, holds, false));
  }

  /**
   * Checks that the rule holds whenever no further update need come: nothing more happens without a
   * fault, and the watcher has seen the latest version. This finds code that would wait for ever.
   *
   * @param rule what must hold, in a sentence for the failure's message
   * @param holds takes what the code made of the last update, and the truth at rest
   */
  public synchronized Watcher<S> atRest(String rule, BiPredicate<S, Truth> holds) {
    return check(new Rule<>(rule, holds, true));
  }

  /**
   * Checks that the rule holds after some update of some history. It shows that the code can do its
   * job, which code that does nothing cannot, though it passes every {@link #always}.
   *
   * @param rule what must be possible, in a sentence for the failure's message
   * @param holds takes what the code made of the update, and the truth when that was written
   */
  public synchronized Watcher<S> sometimes(String rule, BiPredicate<S, Truth> holds) {
    new HistoryCheck<>(source, code, new Rule<>(rule, holds, false)).requireWitness();
    hasJudged = true;
    return this;
  }

  /**
   * A history that an {@code always} has saved ends before any rest. The rules after it in the same
   * chain had no part in that failure, and do not keep it from replaying.
   */
  private Watcher<S> check(Rule<S> rule) {
    if (new HistoryCheck<>(source, code, rule).run()) {
      hasJudged = true;
      return this;
    }
    String why =
        "'%s' had nothing to judge, since the history ends before it comes to rest. Replay it with the rule that saved it"
            .formatted(rule.name());
    if (!hasJudged) {
      throw new NoVerdict(why);
    }
    System.getLogger(Watcher.class.getName()).log(System.Logger.Level.WARNING, why);
    return this;
  }
}
