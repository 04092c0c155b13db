package dev.podrace.model.collection;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map whose writes, one at a time, swap an immutable one. Each read sees one whole version. */
public final class SwappedMap<K extends Comparable<K>, V> extends AbstractMap<K, V> {
  private volatile PersistentMap<K, V> current;

  /** Creates a map that begins with these entries. */
  public SwappedMap(Map<K, V> initial) {
    this.current = frozen(initial);
  }

  /** Returns an immutable copy of any map, at no cost if it is one of these. */
  public static <K extends Comparable<K>, V> PersistentMap<K, V> frozen(Map<K, V> map) {
    return map instanceof SwappedMap<K, V> swapped ? swapped.current : PersistentMap.copyOf(map);
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    return current.get(key);
  }

  /** The inherited method reads twice, and gives null for a key that is added in between. */
  @Override
  public V getOrDefault(@Nullable Object key, V otherwise) {
    return current.getOrDefault(key, otherwise);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return current.containsKey(key);
  }

  @Override
  public @Nullable V put(K key, V value) {
    PersistentMap<K, V> before = current;
    current = before.with(key, value);
    return before.get(key);
  }

  @Override
  @SuppressWarnings("unchecked") // Like TreeMap, it throws on a key of another type.
  public @Nullable V remove(Object key) {
    PersistentMap<K, V> before = current;
    current = before.without((K) key);
    return before.get(key);
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return current.entrySet();
  }
}
