package dev.podrace.explorer.internal.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One state, as a number for each slot. Slots appear during a search, and one that a vector has
 * never had set is 0.
 */
public final class StateVector {
  private int[] values = {};

  public int get(int slot) {
    int[] known = values;
    return slot < known.length ? known[slot] : 0;
  }

  public void set(int slot, int value) {
    if (slot >= values.length) {
      values = Arrays.copyOf(values, (slot | 15) + 1);
    }
    values[slot] = value;
  }

  public StateVector copy() {
    StateVector copy = new StateVector();
    copy.values = values.clone();
    return copy;
  }

  public void setTo(StateVector other) {
    if (values.length != other.values.length) {
      values = new int[other.values.length];
    }
    System.arraycopy(other.values, 0, values, 0, values.length);
  }

  /** Returns the first slot from which all are 0. */
  int length() {
    int length = values.length;
    while (length > 0 && values[length - 1] == 0) {
      length--;
    }
    return length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StateVector that
        && Arrays.equals(values, 0, length(), that.values, 0, that.length());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(Arrays.copyOf(values, length()));
  }
}
