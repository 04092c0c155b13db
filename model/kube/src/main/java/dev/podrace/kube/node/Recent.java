package dev.podrace.kube.node;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A map that forgets the entry that was used longest ago. */
final class Recent<K, V> extends LinkedHashMap<K, V> {
  private static final long serialVersionUID = 1L;

  private final int limit;

  private Recent(int limit) {
    super(16, 0.75f, true);
    this.limit = limit;
  }

  /** Returns one that any thread may use. */
  static <K, V> Map<K, V> map(int limit) {
    return Collections.synchronizedMap(new Recent<>(limit));
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > limit;
  }
}
