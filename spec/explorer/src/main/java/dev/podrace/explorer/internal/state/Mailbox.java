package dev.podrace.explorer.internal.state;

import java.util.Arrays;

/** The successors that one block has for one shard, and what the shard has found of them. */
public final class Mailbox {
  public int count;

  /** Each successor's index in its block. */
  public int[] indices = {};

  int[] hashes = {};
  long[] packed = {};
  public int[] findings = {};
  public int newcomers;

  public void add(int index, int hash, long[] state, StateStore store) {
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
