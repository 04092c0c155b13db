package dev.podrace.explorer;

import java.util.Arrays;

/** A list of ints that grows in chunks, so that it never needs twice its size in memory. */
final class IntList {
  private static final int CHUNK_BITS = 12;
  private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;

  private int[][] chunks = new int[4][];
  private int size;

  void add(int value) {
    if (size == Integer.MAX_VALUE) {
      throw new OutOfMemoryError("more entries than an int can count");
    }
    int chunk = size >>> CHUNK_BITS;
    if (chunk == chunks.length) {
      chunks = Arrays.copyOf(chunks, chunk * 2);
    }
    if (chunks[chunk] == null) {
      chunks[chunk] = new int[CHUNK_MASK + 1];
    }
    chunks[chunk][size++ & CHUNK_MASK] = value;
  }

  int get(int index) {
    return chunks[index >>> CHUNK_BITS][index & CHUNK_MASK];
  }

  int removeLast() {
    return get(--size);
  }

  int size() {
    return size;
  }
}
