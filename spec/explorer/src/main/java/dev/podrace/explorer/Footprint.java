package dev.podrace.explorer;

import java.util.Arrays;

/** The slots that a computation has read, in the order in which it first read them. */
final class Footprint {
  private boolean[] seen = new boolean[64];
  private int[] slots = new int[64];
  private int size;
  private long mask;

  void add(int slot) {
    if (slot >= seen.length) {
      seen = Arrays.copyOf(seen, 2 * slot);
      slots = Arrays.copyOf(slots, 2 * slot);
    }
    if (!seen[slot]) {
      seen[slot] = true;
      slots[size++] = slot;
      mask |= 1L << slot;
    }
  }

  void clear() {
    while (size > 0) {
      seen[slots[--size]] = false;
    }
    mask = 0;
  }

  int size() {
    return size;
  }

  int slot(int index) {
    return slots[index];
  }

  /** Returns the slots modulo 64. */
  long mask() {
    return mask;
  }
}
