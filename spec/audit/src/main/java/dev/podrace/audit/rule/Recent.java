package dev.podrace.audit.rule;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A map that forgets its least recently used entry when it is full. */
final class Recent<K, V> {
  private final Map<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final int capacity;
  private boolean overflowed;

  Recent(int capacity) {
    this.capacity = capacity;
  }

  @Nullable V get(K key) {
    return entries.get(key);
  }

  /** Returns the value that had to go to make room, if any. */
  @Nullable V put(K key, V value) {
    entries.put(key, value);
    if (entries.size() <= capacity) {
      return null;
    }
    overflowed = true;
    return entries.remove(entries.keySet().iterator().next());
  }

  @Nullable V remove(K key) {
    return entries.remove(key);
  }

  void removeIf(Predicate<V> done) {
    entries.values().removeIf(done);
  }

  List<K> keys() {
    return List.copyOf(entries.keySet());
  }

  int size() {
    return entries.size();
  }

  boolean overflowed() {
    return overflowed;
  }
}
