package dev.podrace.model.cell;

import dev.podrace.model.collection.HashedMap;
import dev.podrace.model.collection.PersistentMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which key has which cell. It is immutable, and holds each cell twice: in order, so that listing
 * them sorts nothing, and by hash code, so that finding one compares few keys.
 */
final class Directory<K extends Comparable<K>, C> {
  private final HashedMap<K, C> hashed;
  final PersistentMap<K, C> sorted;

  private Directory(HashedMap<K, C> hashed, PersistentMap<K, C> sorted) {
    this.hashed = hashed;
    this.sorted = sorted;
  }

  static <K extends Comparable<K>, V, C> Directory<K, C> of(
      Map<K, V> values, Function<V, C> newCell) {
    PersistentMap<K, C> cells = PersistentMap.copyOf(values).mapValues(newCell);
    HashedMap<K, C> hashed = HashedMap.sparse();
    for (Map.Entry<K, C> cell : cells.entrySet()) {
      hashed = hashed.with(cell.getKey(), cell.getValue());
    }
    return new Directory<>(hashed, cells);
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
