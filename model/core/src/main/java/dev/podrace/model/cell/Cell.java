package dev.podrace.model.cell;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/**
 * One immutable value under compare-and-set, for lock-free state that belongs to no one pod. A
 * retry always means that another thread made progress.
 */
public final class Cell<V> {
  private final AtomicReference<V> value;
  private final boolean standsBack;

  /** Creates a cell that holds {@code initial}, in which an update that loses retries at once. */
  public Cell(V initial) {
    this(initial, false);
  }

  private Cell(V initial, boolean standsBack) {
    this.value = new AtomicReference<>(initial);
    this.standsBack = standsBack;
  }

  /**
   * Creates a cell in which an update that loses waits before it retries. That pays where moving
   * the value between cores costs more than the decision, and elsewhere only lengthens the tail.
   */
  public static <V> Cell<V> standingBack(V initial) {
    return new Cell<>(initial, true);
  }

  /** Returns the value. */
  public V get() {
    return requireNonNull(value.get());
  }

  /**
   * Replaces the value. The decision must be pure, since it may run more than once. If it returns
   * its argument nothing is written, and the update linearizes at the read.
   */
  public Change<V> update(UnaryOperator<V> decision) {
    for (boolean first = true; ; first = false) {
      V seen = get();
      V next = decision.apply(seen);
      if (next == seen || value.compareAndSet(seen, next)) {
        return new Change<>(seen, next);
      }
      // Only once, or the same thread would lose for ever longer.
      if (standsBack && first) {
        Contention.standBack();
      }
    }
  }
}
