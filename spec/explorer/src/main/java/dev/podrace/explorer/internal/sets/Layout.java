package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.diagram.Relation;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.Arrays;

/**
 * Which slot lies at each level of the diagrams. A slot that never changes has no level. In a
 * diagram, values have the numbers of {@link Codes}.
 */
final class Layout {
  final int[] slots;
  private final int[] levels;
  private final StateVector initial;
  private final Codes codes;

  Layout(int[] slots, StateVector initial, Codes codes) {
    this.slots = slots;
    this.initial = initial;
    this.codes = codes;
    this.levels = new int[Arrays.stream(slots).max().orElse(0) + 1];
    Arrays.fill(levels, -1);
    for (int level = 0; level < slots.length; level++) {
      levels[slots[level]] = level;
    }
  }

  /** Returns -1 for a slot that has none. */
  int levelOf(int slot) {
    return slot < levels.length ? levels[slot] : -1;
  }

  int[] vectorOf(StateVector state) {
    int[] vector = new int[slots.length];
    for (int level = 0; level < slots.length; level++) {
      vector[level] = codes.of(slots[level], state.get(slots[level]));
    }
    return vector;
  }

  StateVector stateOf(int[] vector) {
    StateVector state = initial.copy();
    for (int level = 0; level < slots.length; level++) {
      state.set(slots[level], codes.valueOf(slots[level], vector[level]));
    }
    return state;
  }

  /** Returns a row with one of its successors, as {@link Relations} takes it. */
  int[] threesOf(int[] guard, int[] changes) {
    int[] threes = new int[(guard.length + changes.length) / 2 * 3];
    int length = 0;
    for (int i = 0; i < guard.length; i += 2) {
      int code = codes.of(guard[i], guard[i + 1]);
      length = put(threes, length, levelOf(guard[i]), code, code);
    }
    for (int i = 0; i < changes.length; i += 2) {
      int to =
          changes[i + 1] == Relation.MARKED
              ? Relation.MARKED
              : codes.of(changes[i], changes[i + 1]);
      length = put(threes, length, levelOf(changes[i]), Relation.ANY, to);
    }
    return Arrays.copyOf(threes, length);
  }

  /** Keeps the levels in order. One that is there already keeps the value that it takes. */
  private static int put(int[] threes, int length, int level, int from, int to) {
    if (level < 0) {
      return length;
    }
    int at = length;
    while (at > 0 && threes[at - 3] > level) {
      at -= 3;
    }
    if (at > 0 && threes[at - 3] == level) {
      threes[at - 1] = to;
      return length;
    }
    System.arraycopy(threes, at, threes, at + 3, length - at);
    threes[at] = level;
    threes[at + 1] = from;
    threes[at + 2] = to;
    return length + 3;
  }
}
