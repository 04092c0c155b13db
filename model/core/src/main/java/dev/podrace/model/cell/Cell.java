package dev.podrace.model.cell;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.component.Concurrency;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A single cell, for state that belongs to no one pod. */
public final class Cell<V> {
  private static final Integer ONLY = 0;

  private final Cells<Integer, V> cells;

  /** Creates a cell that holds {@code initial}. */
  public Cell(Concurrency concurrency, V initial) {
    this.cells = Cells.of(concurrency, Map.of(ONLY, initial));
  }

  /** Returns the value. */
  public V get() {
    return requireNonNull(cells.get(ONLY));
  }

  /** Replaces the value. The decision must be pure: it may run more than once. */
  public Change<V> update(UnaryOperator<V> decision) {
    return cells.computeIfPresent(ONLY, decision);
  }
}
