package dev.podrace.spec.world;

import dev.podrace.model.component.Concurrency;
import java.util.OptionalInt;

/**
 * What a user may vary in any scenario.
 *
 * @param budget the number of disturbances, in place of the scenario's own
 * @param deep whether to allow one disturbance more, and one more of each kind
 */
public record Effort(Concurrency concurrency, OptionalInt budget, boolean deep) {
  public static final Effort DEFAULT =
      new Effort(Concurrency.LOCK_FREE, OptionalInt.empty(), false);

  /** The bound to list when a scenario cannot {@linkplain #affords afford} its goals. */
  public static final String GOALS_WAIVED =
      "the scenario's goals are not checked, since the budget is below its own";

  /** Returns a copy for the other implementation of the components. */
  public Effort over(Concurrency implementation) {
    return new Effort(implementation, budget, deep);
  }

  /** Returns the budget of a scenario whose own is {@code usual}. */
  public int budgetFor(int usual) {
    return budget.orElse(usual) + (deep ? 1 : 0);
  }

  /** Returns how often one kind of disturbance may happen, if the scenario says {@code usual}. */
  public int limitFor(int usual, int usualBudget) {
    return usual + Math.max(0, budgetFor(usualBudget) - usualBudget);
  }

  /**
   * Says whether a scenario's goals can be expected: a smaller budget may put them out of reach.
   */
  public boolean affords(int usualBudget) {
    return budgetFor(usualBudget) >= usualBudget;
  }
}
