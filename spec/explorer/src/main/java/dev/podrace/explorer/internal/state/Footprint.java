package dev.podrace.explorer.internal.state;

import java.util.Arrays;

/** The slots that a computation has read, in the order in which it first read them. */
public final class Footprint {
  /** For a caller that does not care. It notes nothing, so threads can share it. */
  public static final Footprint IGNORED = new Footprint();

  private boolean[] seen = new boolean[64];
  private int[] slots = new int[64];
  private int size;
  private long mask;

  public void add(int slot) {
    if (this == IGNORED) {
      return;
    }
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

  public int read(StateVector vector, int slot) {
    add(slot);
    return vector.get(slot);
  }

  public void clear() {
    while (size > 0) {
      seen[slots[--size]] = false;
    }
    mask = 0;
  }

  public int size() {
    return size;
  }

  public int slot(int index) {
    return slots[index];
  }

  /** Returns the slots modulo 64. */
  public long mask() {
    return mask;
  }
}
