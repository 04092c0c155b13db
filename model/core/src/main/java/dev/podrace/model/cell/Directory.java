package dev.podrace.model.cell;

import dev.podrace.model.collection.PersistentMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which key has which cell. It is immutable, and holds each cell twice: in order, so that listing
 * them sorts nothing, and in a bucket by hash code, so that finding one compares few keys.
 */
final class Directory<K extends Comparable<K>, C> {
  private final Buckets<K, C> hashed;
  final PersistentMap<K, C> sorted;

  private Directory(Buckets<K, C> hashed, PersistentMap<K, C> sorted) {
    this.hashed = hashed;
    this.sorted = sorted;
  }

  static <K extends Comparable<K>, V, C> Directory<K, C> of(
      Map<K, V> values, Function<V, C> newCell) {
    PersistentMap<K, C> cells = PersistentMap.copyOf(values).mapValues(newCell);
    return new Directory<>(new Buckets<>(cells), cells);
  }

  @Nullable C get(K key) {
    return hashed.of(key).get(key);
  }

  Directory<K, C> with(K key, C cell) {
    return new Directory<>(
        new Buckets<>(hashed, key, hashed.of(key).with(key, cell)), sorted.with(key, cell));
  }

  Directory<K, C> without(K key) {
    return new Directory<>(
        new Buckets<>(hashed, key, hashed.of(key).without(key)), sorted.without(key));
  }

  /** Only a constructor writes the array, in which null stands for an empty bucket. */
  private static final class Buckets<K extends Comparable<K>, C> {
    /** About one for each pod of a full node. */
    private static final int COUNT = 128;

    private final @Nullable PersistentMap<K, C>[] all;

    @SuppressWarnings("unchecked") // An array cannot be created with type arguments.
    Buckets(Map<K, C> cells) {
      all = (PersistentMap<K, C>[]) new PersistentMap<?, ?>[COUNT];
      cells.forEach((key, cell) -> all[indexOf(key)] = of(key).with(key, cell));
    }

    Buckets(Buckets<K, C> others, K key, PersistentMap<K, C> bucket) {
      all = others.all.clone();
      all[indexOf(key)] = bucket;
    }

    PersistentMap<K, C> of(K key) {
      PersistentMap<K, C> bucket = all[indexOf(key)];
      return bucket == null ? PersistentMap.empty() : bucket;
    }

    private static int indexOf(Object key) {
      return key.hashCode() & (COUNT - 1);
    }
  }
}
