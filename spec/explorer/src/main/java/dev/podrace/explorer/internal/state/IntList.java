package dev.podrace.explorer.internal.state;

import java.util.Arrays;

/** A list of ints that grows in chunks, so that it never needs twice its size in memory. */
public final class IntList {
  private static final int CHUNK_BITS = 12;
  private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;

  private int[][] chunks = new int[4][];
  private int chunkCount;
  private int size;

  public void add(int value) {
    extend(1);
    set(size - 1, value);
  }

  /** Adds entries, which the caller must set. */
  public void extend(int count) {
    if (count > Integer.MAX_VALUE - size) {
      throw new OutOfMemoryError("more entries than an int can count");
    }
    while ((long) chunkCount << CHUNK_BITS < size + count) {
      if (chunkCount == chunks.length) {
        chunks = Arrays.copyOf(chunks, chunkCount * 2);
      }
      chunks[chunkCount] = new int[CHUNK_MASK + 1];
      chunkCount++;
    }
    size += count;
  }

  public int get(int index) {
    return chunks[index >>> CHUNK_BITS][index & CHUNK_MASK];
  }

  public void set(int index, int value) {
    chunks[index >>> CHUNK_BITS][index & CHUNK_MASK] = value;
  }

  public int removeLast() {
    return get(--size);
  }

  public int size() {
    return size;
  }
}
