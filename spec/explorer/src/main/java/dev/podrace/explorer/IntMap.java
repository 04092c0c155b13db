package dev.podrace.explorer;

import org.jspecify.annotations.Nullable;

/**
 * A grow-only table for one writer at a time and any number of readers without a lock. A reader may
 * miss a recent entry, and then asks again under the writers' lock. Entries are published through
 * final fields, so one that is seen is seen whole.
 */
final class IntMap<V> {
  private record Entry<V>(int key, V value) {}

  private volatile @Nullable Entry<V>[] entries = newTable(4);
  private int size;

  @Nullable V get(int key) {
    @Nullable Entry<V>[] table = entries;
    int mask = table.length - 1;
    for (int i = spread(key) & mask; ; i = (i + 1) & mask) {
      Entry<V> entry = table[i];
      if (entry == null) {
        return null;
      }
      if (entry.key == key) {
        return entry.value;
      }
    }
  }

  /** The key must be new. */
  void put(int key, V value) {
    if (++size * 2 > entries.length) {
      @Nullable Entry<V>[] larger = newTable(entries.length * 2);
      for (Entry<V> entry : entries) {
        if (entry != null) {
          insert(larger, entry);
        }
      }
      entries = larger;
    }
    insert(entries, new Entry<>(key, value));
  }

  private static <V> void insert(@Nullable Entry<V>[] table, Entry<V> entry) {
    int mask = table.length - 1;
    int i = spread(entry.key) & mask;
    while (table[i] != null) {
      i = (i + 1) & mask;
    }
    table[i] = entry;
  }

  private static int spread(int key) {
    return (key * 0x9E3779B9) >>> 8;
  }

  @SuppressWarnings("unchecked") // Java cannot create a generic array.
  private static <V> @Nullable Entry<V>[] newTable(int length) {
    return (Entry<V>[]) new Entry<?>[length];
  }
}
