package dev.podrace.explorer;

import java.util.Arrays;

/** The successors that one block has for one shard, and what the shard has found of them. */
final class Mailbox {
  int count;

  /** Each successor's index in its block. */
  int[] indices = {};

  int[] hashes = {};
  long[] packed = {};
  int[] findings = {};
  int newcomers;

  void add(int index, int hash, long[] state, StateStore store) {
    int words = state.length;
    if ((count + 1) * words > packed.length) {
      grow(words);
    }
    indices[count] = index;
    hashes[count] = hash;
    store.copy(state, 0, packed, count++ * words);
  }

  private void grow(int words) {
    int capacity = Math.max(hashes.length, 2 * count + 8);
    indices = Arrays.copyOf(indices, capacity);
    hashes = Arrays.copyOf(hashes, capacity);
    packed = Arrays.copyOf(packed, capacity * words);
    findings = new int[capacity];
  }
}
