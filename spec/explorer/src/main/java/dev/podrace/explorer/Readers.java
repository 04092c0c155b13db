package dev.podrace.explorer;

/** Which of up to 64 computations depend on each slot. Slots are taken modulo 64. */
final class Readers {
  private final long[] bySlot = new long[Long.SIZE];
  private final long[] byReader = new long[Long.SIZE];

  /** Starts with each of them depending on everything. */
  Readers(int count) {
    for (int reader = 0; reader < count; reader++) {
      set(reader, -1);
    }
  }

  void set(int reader, long slots) {
    for (long rest = byReader[reader] ^ slots; rest != 0; rest &= rest - 1) {
      bySlot[Long.numberOfTrailingZeros(rest)] ^= 1L << reader;
    }
    byReader[reader] = slots;
  }

  long of(long slots) {
    long readers = 0;
    for (long rest = slots; rest != 0; rest &= rest - 1) {
      readers |= bySlot[Long.numberOfTrailingZeros(rest)];
    }
    return readers;
  }
}
