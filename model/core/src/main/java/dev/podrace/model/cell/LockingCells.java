package dev.podrace.model.cell;

import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Cells in a concurrent hash map, with a monitor for the writers of each. A reader takes no lock,
 * and a decision never runs again because another writer was quicker. The directory's monitor is
 * taken to add, remove or list keys: after a cell's, never before.
 *
 * <p>A read linearizes at the read of the cell, or at the look-up that finds none. An update or a
 * removal linearizes at the write of the cell, and adding a key at the write of the hash map.
 */
final class LockingCells<K extends Comparable<K>, V> extends Cells<K, V> {
  private static final class Slot<V> {
    /** Written under this slot's monitor. */
    volatile Version<V> version;

    Slot(V value) {
      this.version = new Version<>(value);
    }
  }

  /** Written under the directory's monitor. */
  private final Map<K, Slot<V>> hashed = new ConcurrentHashMap<>();

  /** The same cells in order. It is used only under its own monitor. */
  private final SortedMap<K, Slot<V>> directory = new TreeMap<>();

  LockingCells(Map<K, V> initial) {
    initial.forEach(this::add);
  }

  @Override
  @Nullable Version<V> read(K key) {
    // A cell that was removed meanwhile shows that the key was absent at some instant of this call.
    Slot<V> slot = hashed.get(key);
    return slot == null ? null : slot.version;
  }

  @Override
  public Change<V> compute(K key, Function<@Nullable V, @Nullable V> decision) {
    while (true) {
      Slot<V> slot = hashed.get(key);
      Change<V> change =
          slot == null ? add(key, decision.apply(null)) : update(key, slot, decision);
      if (change != null) {
        return change;
      }
    }
  }

  @Override
  public List<K> keys() {
    synchronized (directory) {
      return listed();
    }
  }

  /** It stops no writer of a cell, so it reads all twice, until nothing differs. */
  @Override
  public Map<K, V> snapshot() {
    synchronized (directory) {
      while (true) {
        List<Version<V>> versions = readTwice(slots(), slot -> slot.version, () -> true);
        if (versions != null) {
          return zip(versions);
        }
      }
    }
  }

  /** Returns null if another thread added the key first. */
  private @Nullable Change<V> add(K key, @Nullable V value) {
    if (value != null) {
      Slot<V> slot = newSlot(value);
      synchronized (directory) {
        if (directory.putIfAbsent(key, slot) != null) {
          return null;
        }
        hashed.put(key, slot);
      }
    }
    return new Change<>(null, value);
  }

  /** Returns null if another thread removed the cell first. */
  private @Nullable Change<V> update(
      K key, Slot<V> slot, Function<@Nullable V, @Nullable V> decision) {
    synchronized (slot) {
      V before = slot.version.value;
      if (before == null) {
        return null;
      }
      Change<V> change = new Change<>(before, decision.apply(before));
      if (change.after() == null) {
        synchronized (directory) {
          slot.version = new Version<>(null);
          hashed.remove(key);
          directory.remove(key);
        }
      } else if (change.changed()) {
        slot.version = new Version<>(change.after());
      }
      return change;
    }
  }

  private static <V> Slot<V> newSlot(V value) {
    return new Slot<>(value);
  }

  private List<K> listed() {
    return List.copyOf(directory.keySet());
  }

  private List<Slot<V>> slots() {
    return List.copyOf(directory.values());
  }

  private Map<K, V> zip(List<Version<V>> versions) {
    Iterator<Version<V>> inOrder = versions.iterator();
    Map<K, V> values = new LinkedHashMap<>();
    directory.keySet().forEach(key -> values.put(key, inOrder.next().found.orElseThrow()));
    return Collections.unmodifiableMap(values);
  }
}
