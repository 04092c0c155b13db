package dev.podrace.model.cell;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Cells under compare-and-set. A retry always means that another thread made progress.
 *
 * <p>A read, and an update that changes nothing, linearize at the read of the cell; any other
 * update at its successful CAS of the cell; adding a key at its successful CAS of the directory.
 * Removal linearizes when the cell gets its last, empty version. Whoever meets such a cell unlinks
 * it, so a stalled remover holds nobody up.
 */
final class LockFreeCells<K extends Comparable<K>, V> extends Cells<K, V> {
  private final AtomicReference<Directory<K, AtomicReference<Version<V>>>> directory;

  LockFreeCells(Map<K, V> initial) {
    this.directory = new AtomicReference<>(Directory.of(initial, LockFreeCells::newCell));
  }

  @Override
  @Nullable Version<V> read(K key) {
    AtomicReference<Version<V>> cell = cells().get(key);
    return cell == null ? null : versionOf(cell);
  }

  @Override
  public Change<V> compute(K key, Function<@Nullable V, @Nullable V> decision) {

    while (true) {
      Directory<K, AtomicReference<Version<V>>> cells = cells();
      AtomicReference<Version<V>> cell = cells.get(key);
      if (cell == null) {
        V value = decision.apply(null);
        if (value == null || directory.compareAndSet(cells, cells.with(key, newCell(value)))) {
          return new Change<>(null, value);
        }
        continue;
      }
      Version<V> seen = versionOf(cell);
      if (seen.value == null) {
        unlink(key, cell);
        continue;
      }
      Change<V> change = new Change<>(seen.value, decision.apply(seen.value));
      if (!change.changed() || cell.compareAndSet(seen, new Version<>(change.after()))) {
        if (change.after() == null) {
          unlink(key, cell);
        }
        return change;
      }
    }
  }

  /** Linearizes at the read of the directory: a cell that is alive later was alive then. */
  @Override
  public List<K> keys() {
    while (true) {
      Directory<K, AtomicReference<Version<V>>> cells = cells();
      if (!unlinkRemoved(cells)) {
        return cells.sorted.keys();
      }
    }
  }

  @Override
  public Map<K, V> snapshot() {
    while (true) {
      Directory<K, AtomicReference<Version<V>>> cells = cells();
      List<Version<V>> versions =
          readTwice(cells.sorted.values(), LockFreeCells::versionOf, () -> cells == cells());
      if (versions != null) {
        Iterator<Version<V>> inOrder = versions.iterator();
        return cells.sorted.mapValues(cell -> requireNonNull(inOrder.next().value));
      }
      unlinkRemoved(cells());
    }
  }

  /** Says whether any of the cells had been removed. */
  private boolean unlinkRemoved(Directory<K, AtomicReference<Version<V>>> cells) {
    boolean any = false;
    for (Map.Entry<K, AtomicReference<Version<V>>> cell : cells.sorted.entrySet()) {
      if (versionOf(cell.getValue()).value == null) {
        unlink(cell.getKey(), cell.getValue());
        any = true;
      }
    }
    return any;
  }

  private void unlink(K key, AtomicReference<Version<V>> removed) {
    while (true) {
      Directory<K, AtomicReference<Version<V>>> cells = cells();
      if (cells.get(key) != removed || directory.compareAndSet(cells, cells.without(key))) {
        return;
      }
    }
  }

  private Directory<K, AtomicReference<Version<V>>> cells() {
    return requireNonNull(directory.get());
  }

  private static <V> Version<V> versionOf(AtomicReference<Version<V>> cell) {
    return requireNonNull(cell.get());
  }

  private static <V> AtomicReference<Version<V>> newCell(V value) {
    return new AtomicReference<>(new Version<>(value));
  }
}
