package dev.podrace.model.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds a kind's objects by their keys, in a time that follows the count of those found. */
final class Index<T> {
  /** Stays the same while its object changes, so that most writes touch no key. */
  private static final class Entry<T> {
    T object;
    List<String> keys = List.of();

    Entry(T object) {
      this.object = object;
    }
  }

  private final Kind<T> kind;
  private final Map<Name, Entry<T>> entries = new HashMap<>();
  private final Map<String, Map<Name, Entry<T>>> byKey = new HashMap<>();

  Index(Kind<T> kind) {
    this.kind = kind;
  }

  synchronized List<T> find(String key) {
    List<T> found = new ArrayList<>();
    for (Entry<T> entry : byKey.getOrDefault(key, Map.of()).values()) {
      found.add(entry.object);
    }
    return List.copyOf(found);
  }

  synchronized void changed(Optional<T> old, Optional<T> now) {
    T object = now.or(() -> old).orElseThrow();
    Name name = kind.metadataOf(object).name();
    Entry<T> entry = entries.computeIfAbsent(name, any -> new Entry<>(object));
    entry.object = object;
    List<String> keys = now.map(kind::keysOf).orElse(List.of());
    if (!keys.equals(entry.keys)) {
      for (String key : entry.keys) {
        byKey.computeIfPresent(
            key, (any, found) -> found.remove(name) != null && found.isEmpty() ? null : found);
      }
      keys.forEach(key -> byKey.computeIfAbsent(key, any -> new TreeMap<>()).put(name, entry));
      entry.keys = keys;
    }
    if (now.isEmpty()) {
      entries.remove(name);
    }
  }
}
