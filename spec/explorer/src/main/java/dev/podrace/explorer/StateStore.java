package dev.podrace.explorer;

import java.util.Arrays;

/**
 * The packed states, numbered in the order in which they were added. Any number of threads may read
 * while none adds.
 */
final class StateStore {
  private static final int CHUNK_BITS = 11;
  private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;
  private static final int MAX_TABLE = 1 << 30;

  final BitLayout layout;

  private final int slots;
  private long[][] chunks = new long[16][];
  private int words = 1;
  private int size;

  /** Open addressing. An entry is the state's hash above its number plus 1. */
  private long[] table = new long[1 << 10];

  StateStore(int[] initial) {
    this.slots = initial.length;
    this.layout = new BitLayout(slots);
    add(initial);
  }

  /** Returns the number of a state that is not packed yet, adding it if it is new. */
  int add(int[] vector) {
    while (true) {
      try {
        long[] packed = pack(vector);
        return add(packed, 0, hash(packed));
      } catch (BitLayout.Overflow e) {
        widen();
      }
    }
  }

  int size() {
    return size;
  }

  int slots() {
    return slots;
  }

  int words() {
    return words;
  }

  void load(int state, long[] packed, int[] vector) {
    System.arraycopy(chunks[state >>> CHUNK_BITS], (state & CHUNK_MASK) * words, packed, 0, words);
    layout.unpack(packed, vector);
  }

  int[] vectorOf(int state) {
    int[] vector = new int[slots];
    load(state, new long[words], vector);
    return vector;
  }

  /** Returns the number of a state that is known to be stored. */
  int numberOf(int[] vector) {
    long[] packed = pack(vector);
    return find(packed, 0, hash(packed));
  }

  /** Returns the state's number, or a negative one if it is new. */
  int find(long[] packed, int offset, int hash) {
    int mask = table.length - 1;
    for (int i = hash & mask; ; i = (i + 1) & mask) {
      long entry = table[i];
      if (entry == 0) {
        return ~i;
      }
      if ((int) (entry >>> 32) == hash && matches((int) entry - 1, packed, offset)) {
        return (int) entry - 1;
      }
    }
  }

  /** Returns the state's number, adding it if it is new. */
  int add(long[] packed, int offset, int hash) {
    int found = find(packed, offset, hash);
    if (found >= 0) {
      return found;
    }
    int chunk = size >>> CHUNK_BITS;
    if (chunk == chunks.length) {
      chunks = Arrays.copyOf(chunks, chunk * 2);
    }
    if (chunks[chunk] == null) {
      chunks[chunk] = new long[words << CHUNK_BITS];
    }
    System.arraycopy(packed, offset, chunks[chunk], (size & CHUNK_MASK) * words, words);
    table[~found] = (long) hash << 32 | ++size;
    if (size > table.length / 4 * 3) {
      growTable();
    }
    return size - 1;
  }

  /** Gives every state another word, of zeros. */
  void widen() {
    for (int chunk = 0; chunk < chunks.length && chunks[chunk] != null; chunk++) {
      long[] wider = new long[(words + 1) << CHUNK_BITS];
      for (int i = 0; i <= CHUNK_MASK; i++) {
        System.arraycopy(chunks[chunk], i * words, wider, i * (words + 1), words);
      }
      chunks[chunk] = wider;
    }
    words++;
  }

  /** Words of zeros add nothing, so widening keeps every hash. */
  static int hash(long[] packed) {
    long sum = 0;
    for (int i = 0; i < packed.length; i++) {
      long mixed = packed[i] * (0x9E3779B97F4A7C15L + 0x632BE59BD9B4E01AL * i);
      mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
      sum += (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    }
    return (int) (sum >>> 32);
  }

  private long[] pack(int[] vector) {
    long[] packed = new long[words];
    layout.repack(new int[slots], vector, packed);
    return packed;
  }

  private boolean matches(int state, long[] packed, int offset) {
    long[] chunk = chunks[state >>> CHUNK_BITS];
    int start = (state & CHUNK_MASK) * words;
    for (int i = 0; i < words; i++) {
      if (chunk[start + i] != packed[offset + i]) {
        return false;
      }
    }
    return true;
  }

  private void growTable() {
    if (table.length == MAX_TABLE) {
      throw new OutOfMemoryError("more states than one table can hold");
    }
    long[] larger = new long[table.length * 2];
    int mask = larger.length - 1;
    for (long entry : table) {
      if (entry != 0) {
        int i = (int) (entry >>> 32) & mask;
        while (larger[i] != 0) {
          i = (i + 1) & mask;
        }
        larger[i] = entry;
      }
    }
    table = larger;
  }
}
