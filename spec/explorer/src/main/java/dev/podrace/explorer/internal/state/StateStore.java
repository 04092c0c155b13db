package dev.podrace.explorer.internal.state;

import java.util.Arrays;

/**
 * The packed states by number, and an index of them in shards that threads can fill apart.
 *
 * <p>Most states have one word or two. The code for those is written out, since entering a compiled
 * loop costs more than two rounds of it.
 */
public final class StateStore {
  public static final int MAX_SHARDS = 64;

  private static final int CHUNK_BITS = 11;
  private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;

  public final BitLayout layout = new BitLayout();
  public final Shard[] shards;

  private long[][] chunks = new long[16][];
  private int chunkCount;
  private int words = 1;
  private int size;

  /** Creates a store of one state. The count of shards is a power of two. */
  public StateStore(StateVector initial, int shardCount) {
    this.shards = new Shard[shardCount];
    Arrays.setAll(shards, index -> new Shard(this, index));
    add(initial);
  }

  /** Returns the number of a state that is not packed yet, adding it if it is new. */
  public int add(StateVector vector) {
    return add(pack(vector));
  }

  public int add(long[] packed) {
    int state = numberOf(packed);
    if (state < 0) {
      state = extend(1);
      put(state, packed, 0);
      long hash = hash(packed);
      shards[shardOf(hash)].add(hash, state);
    }
    return state;
  }

  public int size() {
    return size;
  }

  public int words() {
    return words;
  }

  public long bytes() {
    long longs = (long) size * words;
    for (Shard shard : shards) {
      longs += shard.cellCount();
    }
    return Long.BYTES * longs;
  }

  /** Makes room for more states, and returns the number of the first. */
  public int extend(int count) {
    if (count >= Integer.MAX_VALUE - size) {
      throw new OutOfMemoryError("more states than an int can count");
    }
    while ((long) chunkCount << CHUNK_BITS < size + count) {
      if (chunkCount == chunks.length) {
        chunks = Arrays.copyOf(chunks, chunkCount * 2);
      }
      chunks[chunkCount] = new long[words << CHUNK_BITS];
      chunkCount++;
    }
    size += count;
    return size - count;
  }

  void put(int state, long[] packed, int offset) {
    long[] chunk = chunks[state >>> CHUNK_BITS];
    copy(packed, offset, chunk, (state & CHUNK_MASK) * words);
  }

  public void copy(long[] from, int fromOffset, long[] to, int toOffset) {
    to[toOffset] = from[fromOffset];
    if (words > 1) {
      to[toOffset + 1] = from[fromOffset + 1];
      for (int i = 2; i < words; i++) {
        to[toOffset + i] = from[fromOffset + i];
      }
    }
  }

  /** Sets {@code to} to {@code from}, with the bits of {@code flips} flipped. */
  public void flip(long[] from, long[] flips, int offset, long[] to) {
    to[0] = from[0] ^ flips[offset];
    if (words > 1) {
      to[1] = from[1] ^ flips[offset + 1];
      for (int i = 2; i < words; i++) {
        to[i] = from[i] ^ flips[offset + i];
      }
    }
  }

  long word(int state, int index) {
    return chunks[state >>> CHUNK_BITS][(state & CHUNK_MASK) * words + index];
  }

  public void get(int state, long[] packed) {
    copy(chunks[state >>> CHUNK_BITS], (state & CHUNK_MASK) * words, packed, 0);
  }

  public StateVector vectorOf(int state) {
    StateVector vector = new StateVector();
    for (int i = 0; i < words; i++) {
      layout.unpack(i, word(state, i), vector, null);
    }
    return vector;
  }

  /** Returns the number of a state, or -1 if it is not stored. */
  public int numberOf(long[] packed) {
    long hash = hash(packed);
    return shards[shardOf(hash)].find(packed, hash);
  }

  public boolean matches(int state, long[] packed, int offset) {
    return equal(chunks[state >>> CHUNK_BITS], (state & CHUNK_MASK) * words, packed, offset);
  }

  boolean equal(long[] one, int oneOffset, long[] other, int otherOffset) {
    long differences = one[oneOffset] ^ other[otherOffset];
    if (words > 1) {
      differences |= one[oneOffset + 1] ^ other[otherOffset + 1];
      for (int i = 2; i < words; i++) {
        differences |= one[oneOffset + i] ^ other[otherOffset + i];
      }
    }
    return differences == 0;
  }

  /** Gives every state another word, of zeros. */
  public void widen() {
    for (int chunk = 0; chunk < chunkCount; chunk++) {
      long[] wider = new long[(words + 1) << CHUNK_BITS];
      for (int i = 0; i <= CHUNK_MASK; i++) {
        System.arraycopy(chunks[chunk], i * words, wider, i * (words + 1), words);
      }
      chunks[chunk] = wider;
    }
    words++;
  }

  /** The high half places a state in its shard. Words of zeros add nothing, so widening is free. */
  public static long hash(long[] packed) {
    long sum = mix(packed, 0);
    if (packed.length > 1) {
      sum += mix(packed, 1);
      for (int i = 2; i < packed.length; i++) {
        sum += mix(packed, i);
      }
    }
    sum *= 0xD6E8FEB86659FD93L;
    return (sum ^ (sum >>> 32)) * 0xD6E8FEB86659FD93L;
  }

  private static long mix(long[] packed, int i) {
    long product = packed[i] * (0x9E3779B97F4A7C15L + 0x632BE59BD9B4E01AL * i);
    return product ^ (product >>> 32);
  }

  public int shardOf(long hash) {
    return ((int) hash >>> 26) & (shards.length - 1);
  }

  /** Widens the store if it must. */
  public long[] pack(StateVector vector) {
    while (true) {
      try {
        long[] packed = new long[words];
        for (int slot = 0, slots = vector.length(); slot < slots; slot++) {
          layout.pack(slot, vector.get(slot), packed, 0, words);
        }
        return packed;
      } catch (BitLayout.Overflow e) {
        widen();
      }
    }
  }
}
