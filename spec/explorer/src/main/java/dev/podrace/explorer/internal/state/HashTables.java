package dev.podrace.explorer.internal.state;

/** Tables with linear probing, whose entries have their hash in the high half and are never 0. */
public final class HashTables {
  private static final int MAX_LENGTH = 1 << 30;

  private HashTables() {}

  public static void insert(long[] table, long entry) {
    int mask = table.length - 1;
    int i = (int) (entry >>> 32) & mask;
    while (table[i] != 0) {
      i = (i + 1) & mask;
    }
    table[i] = entry;
  }

  public static long[] doubled(long[] table) {
    if (table.length == MAX_LENGTH) {
      throw new OutOfMemoryError("more entries than one table can hold");
    }
    long[] larger = new long[table.length * 2];
    for (long entry : table) {
      if (entry != 0) {
        insert(larger, entry);
      }
    }
    return larger;
  }
}
