package dev.podrace.explorer.internal.state;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A grow-only table for one writer at a time and any number of readers without a lock. A reader may
 * miss a recent entry, and then asks again under the writers' lock. Entries are published through
 * final fields, so one that is seen is seen whole.
 */
public class IntMap<V extends IntMap.Entry> {
  /** A value carries its own key, which saves a memory access on every step of the search. */
  public abstract static class Entry {
    final int key;

    protected Entry(int key) {
      this.key = key;
    }
  }

  private volatile @Nullable Entry[] entries = new Entry[4];
  private int size;

  @SuppressWarnings("unchecked") // Only values of V are put in.
  public final @Nullable V get(int key) {
    @Nullable Entry[] table = entries;
    int mask = table.length - 1;
    for (int i = spread(key) & mask; ; i = (i + 1) & mask) {
      Entry entry = table[i];
      if (entry == null) {
        return null;
      }
      if (entry.key == key) {
        return (V) entry;
      }
    }
  }

  /** The key must be new. */
  public final void put(V value) {
    if (++size * 2 > entries.length) {
      @Nullable Entry[] larger = new Entry[entries.length * 2];
      for (Entry entry : entries) {
        if (entry != null) {
          insert(larger, entry);
        }
      }
      entries = larger;
    }
    insert(entries, value);
  }

  @SuppressWarnings("unchecked") // Only values of V are put in.
  public final void forEach(Consumer<V> visitor) {
    for (Entry entry : entries) {
      if (entry != null) {
        visitor.accept((V) entry);
      }
    }
  }

  private static void insert(@Nullable Entry[] table, Entry entry) {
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
}
