package dev.podrace.explorer.internal.diagram;

import dev.podrace.explorer.internal.state.Pairs;
import java.util.Arrays;

/**
 * Recent results of operations on nodes. A new one may push an old one out, which costs time and
 * changes no answer: an entry holds its whole question.
 */
final class Results {
  static final int UNKNOWN = -1;

  /** How many questions have been asked. */
  long asked;

  /** An entry is an operation, its two operands and the result. No operation is 0. */
  private int[] entries = new int[4 << 8];

  private int shift = Long.SIZE - 8;

  private final long maxCapacity;
  private long added;

  Results(long maxCapacity) {
    this.maxCapacity = maxCapacity;
  }

  int get(int operation, int one, int other) {
    asked++;
    int[] table = entries;
    int at = placeOf(operation, one, other);
    return table[at] == operation && table[at + 1] == one && table[at + 2] == other
        ? table[at + 3]
        : UNKNOWN;
  }

  int put(int operation, int one, int other, int result) {
    if (++added > capacity() && capacity() < maxCapacity) {
      grow();
    }
    return store(operation, one, other, result);
  }

  private int store(int operation, int one, int other, int result) {
    int[] table = entries;
    int at = placeOf(operation, one, other);
    table[at] = operation;
    table[at + 1] = one;
    table[at + 2] = other;
    table[at + 3] = result;
    return result;
  }

  /** A long result that is not negative takes two entries. */
  long getLong(int operation, int one, int other) {
    int high = get(operation, one, other);
    int low = get(-operation, one, other);
    return high == UNKNOWN || low == UNKNOWN ? UNKNOWN : Pairs.pair(high, low);
  }

  long putLong(int operation, int one, int other, long result) {
    put(operation, one, other, Pairs.high(result));
    put(-operation, one, other, Pairs.low(result));
    return result;
  }

  private int capacity() {
    return entries.length / 4;
  }

  private void grow() {
    added /= 2;
    int[] old = entries;
    entries = new int[2 * old.length];
    shift--;
    for (int at = 0; at < old.length; at += 4) {
      if (old[at] != 0) {
        store(old[at], old[at + 1], old[at + 2], old[at + 3]);
      }
    }
  }

  void forget() {
    Arrays.fill(entries, 0);
    added = 0;
  }

  private int placeOf(int operation, int one, int other) {
    long mixed =
        one * 0x9E3779B97F4A7C15L + other * 0xC2B2AE3D27D4EB4FL + operation * 0xD6E8FEB86659FD93L;
    return (int) (((mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L) >>> shift) << 2;
  }
}
