package dev.podrace.model.cell;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which key has which cell. It is immutable, and holds each cell twice: by hash code, so that
 * finding one does not slow down with their number, and in order, so that listing them sorts
 * nothing.
 */
final class Directory<K extends Comparable<K>, C> {
  private final PersistentHashMap<K, C> hashed;
  final PersistentMap<K, C> sorted;

  private Directory(PersistentHashMap<K, C> hashed, PersistentMap<K, C> sorted) {
    this.hashed = hashed;
    this.sorted = sorted;
  }

  static <K extends Comparable<K>, V, C> Directory<K, C> of(
      Map<K, V> values, Function<V, C> newCell) {
    Directory<K, C> all = new Directory<>(PersistentHashMap.<K, C>empty(), PersistentMap.empty());
    for (Map.Entry<K, V> entry : values.entrySet()) {
      all = all.with(entry.getKey(), newCell.apply(entry.getValue()));
    }
    return all;
  }

  @Nullable C get(K key) {
    return hashed.get(key);
  }

  Directory<K, C> with(K key, C cell) {
    return new Directory<>(hashed.with(key, cell), sorted.with(key, cell));
  }

  Directory<K, C> without(K key) {
    return new Directory<>(hashed.without(key), sorted.without(key));
  }
}
