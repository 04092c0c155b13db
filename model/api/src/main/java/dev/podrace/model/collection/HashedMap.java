package dev.podrace.model.collection;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable hash table, for look-ups that must be as quick as in a mutable one. Its buckets lie
 * in a square of rows, so a changed copy takes one row and the list of rows: O(√n).
 */
public final class HashedMap<K, V> extends AbstractMap<K, V> {
  private static final class Link<K, V> {
    final int hash;
    final K key;
    final V value;
    final @Nullable Link<K, V> next;

    Link(int hash, K key, V value, @Nullable Link<K, V> next) {
      this.hash = hash;
      this.key = key;
      this.value = value;
      this.next = next;
    }

    Link<K, V> before(@Nullable Link<K, V> other) {
      return new Link<>(hash, key, value, other);
    }
  }

  private static final HashedMap<?, ?> EMPTY = new HashedMap<>(square(1), 1, 0, 0);
  private static final HashedMap<?, ?> SPARSE = new HashedMap<>(square(1), 1, 1, 0);

  /** No array is written once a table holds it. */
  private final @Nullable Link<K, V>[][] rows;

  /** The square's side is 2 to this power. */
  private final int bits;

  /** There are at least 2 to this power buckets for each entry. */
  private final int slack;

  private final int size;

  private HashedMap(@Nullable Link<K, V>[][] rows, int bits, int slack, int size) {
    this.slack = slack;
    this.rows = rows;
    this.bits = bits;
    this.size = size;
  }

  /** Returns a table with no entries. */
  @SuppressWarnings("unchecked")
  public static <K, V> HashedMap<K, V> empty() {
    return (HashedMap<K, V>) EMPTY;
  }

  /** Returns a table with no entries, whose look-ups are quicker and whose copies are dearer. */
  @SuppressWarnings("unchecked")
  public static <K, V> HashedMap<K, V> sparse() {
    return (HashedMap<K, V>) SPARSE;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    if (key == null) {
      return null;
    }
    int hash = hashOf(key);
    Link<K, V> link = find(chainOf(hash), hash, key);
    return link == null ? null : link.value;
  }

  /** Returns a copy in which the key has this value. */
  public HashedMap<K, V> with(K key, V value) {
    int hash = hashOf(key);
    Link<K, V> chain = chainOf(hash);
    Link<K, V> old = find(chain, hash, key);
    if (old != null) {
      return withChain(hash, new Link<>(hash, key, value, dropping(chain, old)), size);
    }
    return size >> (2 * bits - slack) > 0
        ? widened().with(key, value)
        : withChain(hash, new Link<>(hash, key, value, chain), size + 1);
  }

  /** Returns a copy that lacks the key. */
  public HashedMap<K, V> without(K key) {
    int hash = hashOf(key);
    Link<K, V> chain = chainOf(hash);
    Link<K, V> old = find(chain, hash, key);
    if (old == null) {
      return this;
    }
    if (size == 1) {
      return slack == 0 ? empty() : sparse();
    }
    return withChain(hash, dropping(chain, old), size - 1);
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    Map<K, V> copy = new LinkedHashMap<>();
    forEach(copy::put);
    return Collections.unmodifiableMap(copy).entrySet();
  }

  @Override
  public void forEach(BiConsumer<? super K, ? super V> action) {
    for (@Nullable Link<K, V>[] row : rows) {
      for (Link<K, V> chain : row) {
        for (Link<K, V> link = chain; link != null; link = link.next) {
          action.accept(link.key, link.value);
        }
      }
    }
  }

  private @Nullable Link<K, V> chainOf(int hash) {
    @Nullable Link<K, V>[] row = rows[(hash >>> bits) & (rows.length - 1)];
    return row[hash & (row.length - 1)];
  }

  private HashedMap<K, V> withChain(int hash, @Nullable Link<K, V> chain, int newSize) {
    int mask = rows.length - 1;
    @Nullable Link<K, V>[] row = rows[(hash >>> bits) & mask].clone();
    row[hash & mask] = chain;
    @Nullable Link<K, V>[][] copy = rows.clone();
    copy[(hash >>> bits) & mask] = row;
    return new HashedMap<>(copy, bits, slack, newSize);
  }

  private HashedMap<K, V> widened() {
    int wider = bits + 1;
    @Nullable Link<K, V>[][] copy = square(wider);
    int mask = copy.length - 1;
    forEach(
        (key, value) -> {
          int hash = hashOf(key);
          @Nullable Link<K, V>[] row = copy[(hash >>> wider) & mask];
          row[hash & mask] = new Link<>(hash, key, value, row[hash & mask]);
        });
    return new HashedMap<>(copy, wider, slack, size);
  }

  @SuppressWarnings("unchecked") // An array cannot be created with type arguments.
  private static <K, V> @Nullable Link<K, V>[][] square(int bits) {
    return (Link<K, V>[][]) new Link<?, ?>[1 << bits][1 << bits];
  }

  private static <K, V> @Nullable Link<K, V> find(
      @Nullable Link<K, V> chain, int hash, Object key) {
    Link<K, V> link = chain;
    while (link != null && !(link.hash == hash && (link.key == key || link.key.equals(key)))) {
      link = link.next;
    }
    return link;
  }

  private static <K, V> @Nullable Link<K, V> dropping(@Nullable Link<K, V> chain, Link<K, V> old) {
    Link<K, V> kept = old.next;
    for (Link<K, V> link = chain; link != null && link != old; link = link.next) {
      kept = link.before(kept);
    }
    return kept;
  }

  private static int hashOf(Object key) {
    int hash = key.hashCode();
    return hash ^ (hash >>> 16);
  }
}
