package dev.podrace.explorer.internal.search;

/**
 * Which of some computations depend on each slot. Slots are taken modulo 64, and a set of
 * computations has a word for each 64 of them.
 */
final class Readers {
  private final long[] bySlot;
  private final long[] byReader;

  /** Starts with each of them depending on everything. */
  Readers(int count) {
    this.bySlot = new long[wordsFor(count) * Long.SIZE];
    this.byReader = new long[count];
    for (int reader = 0; reader < count; reader++) {
      set(reader, -1);
    }
  }

  static int wordsFor(int count) {
    return (count + Long.SIZE - 1) / Long.SIZE;
  }

  void set(int reader, long slots) {
    for (long rest = byReader[reader] ^ slots; rest != 0; rest &= rest - 1) {
      bySlot[(reader & -Long.SIZE) + Long.numberOfTrailingZeros(rest)] ^= 1L << reader;
    }
    byReader[reader] = slots;
  }

  /** Returns one word of the set of those that depend on any of the slots. */
  long of(int word, long slots) {
    long readers = 0;
    for (long rest = slots; rest != 0; rest &= rest - 1) {
      readers |= bySlot[word * Long.SIZE + Long.numberOfTrailingZeros(rest)];
    }
    return readers;
  }
}
