package dev.podrace.explorer;

import java.util.Arrays;

/** The successors that one block has for one shard, and what the shard has found of them. */
final class Mailbox {
  int count;
  int[] hashes = {};
  long[] packed = {};
  int[] findings = {};
  int newcomers;

  void add(int hash, long[] state) {
    int words = state.length;
    if ((count + 1) * words > packed.length) {
      int capacity = Math.max(hashes.length, 2 * count + 8);
      hashes = Arrays.copyOf(hashes, capacity);
      packed = Arrays.copyOf(packed, capacity * words);
      findings = new int[capacity];
    }
    hashes[count] = hash;
    packed[count * words] = state[0];
    for (int i = 1; i < words; i++) {
      packed[count * words + i] = state[i];
    }
    count++;
  }
}
