package dev.podrace.model.cell;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Cells under a monitor each. A cell's monitor is taken before the directory's, never after.
 *
 * <p>A read or an update linearizes while it holds the cell's monitor. Adding and removing a key
 * linearize at the write of the directory, and {@link #keys} at its read.
 */
final class LockingCells<K extends Comparable<K>, V> extends Cells<K, V> {
  private static final class Cell<V> {
    /** Guarded by this cell's monitor. */
    private Version<V> version;

    Cell(V value) {
      this.version = new Version<>(value);
    }

    synchronized Version<V> read() {
      return version;
    }
  }

  private final Object directoryLock = new Object();

  /** Written under {@link #directoryLock}. */
  private volatile Directory<K, Cell<V>> directory;

  LockingCells(Map<K, V> initial) {
    this.directory = Directory.of(initial, Cell::new);
  }

  @Override
  @Nullable Version<V> read(K key) {
    // A cell that was removed meanwhile shows that the key was absent at some instant of this call.
    Cell<V> cell = directory.get(key);
    return cell == null ? null : cell.read();
  }

  @Override
  public Change<V> compute(K key, Function<@Nullable V, @Nullable V> decision) {
    while (true) {
      Cell<V> cell = directory.get(key);
      Change<V> change =
          cell == null ? add(key, decision.apply(null)) : update(key, cell, decision);
      if (change != null) {
        return change;
      }
    }
  }

  @Override
  public List<K> keys() {
    return directory.sorted.keys();
  }

  @Override
  public Map<K, V> snapshot() {
    while (true) {
      Map<K, V> values = collectTwice(() -> directory, Cell::read);
      if (values != null) {
        return values;
      }
    }
  }

  /** Returns null if another thread added the key first. */
  private @Nullable Change<V> add(K key, @Nullable V value) {
    if (value != null) {
      synchronized (directoryLock) {
        if (directory.get(key) != null) {
          return null;
        }
        directory = directory.with(key, new Cell<>(value));
      }
    }
    return new Change<>(null, value);
  }

  /** Returns null if another thread removed the cell first. */
  private @Nullable Change<V> update(
      K key, Cell<V> cell, Function<@Nullable V, @Nullable V> decision) {
    synchronized (cell) {
      V before = cell.version.value;
      if (before == null) {
        return null;
      }
      Change<V> change = new Change<>(before, decision.apply(before));
      if (change.changed()) {
        cell.version = new Version<>(change.after());
      }
      if (change.after() == null) {
        synchronized (directoryLock) {
          directory = directory.without(key);
        }
      }
      return change;
    }
  }
}
