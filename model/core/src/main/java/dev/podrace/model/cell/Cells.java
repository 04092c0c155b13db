package dev.podrace.model.cell;

import dev.podrace.model.component.Concurrency;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A map with a cell for each key, so that updates of different keys do not contend. Only adding and
 * removing a key go through the directory that all keys share. Any thread may call any method, and
 * all are linearizable. Values must be immutable.
 */
public abstract sealed class Cells<K extends Comparable<K>, V>
    permits LockingCells, LockFreeCells, InPlaceCells {
  /** One stored value. Each write makes a new one, so identity shows that nothing was written. */
  static final class Version<V> {
    /** Null in the last version of a removed cell. */
    final @Nullable V value;

    /** The same, wrapped by the writer so that readers allocate nothing. */
    final Optional<V> found;

    Version(@Nullable V value) {
      this.value = value;
      this.found = Optional.ofNullable(value);
    }
  }

  Cells() {}

  /** Creates cells that hold {@code initial}. */
  public static <K extends Comparable<K>, V> Cells<K, V> of(
      Concurrency concurrency, Map<K, V> initial) {
    if (initial instanceof InPlaceCells.Lent<K, V> lent) {
      return new InPlaceCells<>(concurrency, lent.map);
    }
    return switch (concurrency) {
      case LOCKING -> new LockingCells<>(initial);
      case LOCK_FREE -> new LockFreeCells<>(initial);
    };
  }

  /**
   * Marks a map so that cells that are created {@linkplain #of of} it keep their values there, and
   * touch no entry that an operation does not name. Such cells are for one thread.
   */
  public static <K, V> Map<K, V> inPlace(Map<K, V> map) {
    return new InPlaceCells.Lent<>(map);
  }

  /** Returns the latest version of the key's cell, or null if it has no cell. */
  abstract @Nullable Version<V> read(K key);

  /**
   * Replaces the key's value, where null stands for none. The decision must be pure: it may run
   * more than once.
   */
  public abstract Change<V> compute(K key, Function<@Nullable V, @Nullable V> decision);

  /** Returns the keys, in order. */
  public abstract List<K> keys();

  /**
   * Returns all values as of one instant. It retries while others write, so keep it off hot paths.
   */
  public abstract Map<K, V> snapshot();

  /** Returns the key's value, or null. */
  public final @Nullable V get(K key) {
    Version<V> version = read(key);
    return version == null ? null : version.value;
  }

  /** Returns the key's value, if it has one. */
  public final Optional<V> find(K key) {
    Version<V> version = read(key);
    return version == null ? Optional.empty() : version.found;
  }

  /** Returns the key's value, or {@code blank}. */
  public final V getOr(K key, V blank) {
    V value = get(key);
    return value == null ? blank : value;
  }

  /** Says whether the key has a value of which {@code test} is true. */
  public final boolean has(K key, Predicate<V> test) {
    V value = get(key);
    return value != null && test.test(value);
  }

  /** Like {@link #compute}, but leaves an absent key absent. */
  public final Change<V> computeIfPresent(K key, Function<V, @Nullable V> decision) {
    return compute(key, value -> value == null ? null : decision.apply(value));
  }

  /** Like {@link #compute}, where an absent key stands for {@code blank}, which takes no room. */
  public final Change<V> modify(K key, V blank, UnaryOperator<V> decision) {
    return compute(
        key,
        value -> {
          V next = decision.apply(value == null ? blank : value);
          return next.equals(blank) ? null : next;
        });
  }

  /** Removes the key. */
  public final Change<V> remove(K key) {
    return compute(key, value -> null);
  }

  /**
   * Reads every cell twice, and asks in between whether these are still all the cells. If nothing
   * differs, all the versions were current at that instant. Returns null if another thread got in
   * the way.
   */
  static <V, C> @Nullable List<Version<V>> readTwice(
      List<C> cells, Function<C, Version<V>> read, BooleanSupplier stillAll) {
    List<Version<V>> versions = new ArrayList<>(cells.size());
    for (C cell : cells) {
      versions.add(read.apply(cell));
    }
    if (!stillAll.getAsBoolean()) {
      return null;
    }
    for (int i = 0; i < cells.size(); i++) {
      Version<V> version = versions.get(i);
      if (version.value == null || version != read.apply(cells.get(i))) {
        return null;
      }
    }
    return versions;
  }
}
