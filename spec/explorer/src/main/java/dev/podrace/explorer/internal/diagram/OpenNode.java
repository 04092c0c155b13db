package dev.podrace.explorer.internal.diagram;

import java.util.Arrays;

/**
 * A node whose edges still change, and in any order. It hands out the changed values, least first.
 */
final class OpenNode {
  private int[] children = new int[16];
  private boolean[] changed = new boolean[16];
  private int[] values = new int[16];
  private int size;

  /** The changed values, as a binary heap. */
  private int[] heap = new int[16];

  private int changes;

  int get(int value) {
    return value < children.length ? children[value] : Diagrams.EMPTY;
  }

  /** Adds to what follows a value. */
  void add(Diagrams diagrams, int value, int more) {
    if (more != Diagrams.EMPTY) {
      set(value, diagrams.union(get(value), more));
    }
  }

  private void set(int value, int child) {
    if (value >= children.length) {
      children = Arrays.copyOf(children, 2 * value);
      changed = Arrays.copyOf(changed, 2 * value);
      values = Arrays.copyOf(values, 2 * value);
      heap = Arrays.copyOf(heap, 2 * value);
    }
    if (children[value] == child) {
      return;
    }
    if (children[value] == Diagrams.EMPTY) {
      values[size++] = value;
    }
    children[value] = child;
    if (!changed[value]) {
      changed[value] = true;
      int at = changes++;
      for (; at > 0 && heap[(at - 1) / 2] > value; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
      }
      heap[at] = value;
    }
  }

  boolean hasChanges() {
    return changes > 0;
  }

  int nextChange() {
    int least = heap[0];
    int last = heap[--changes];
    int at = 0;
    for (int child = 1; child < changes; at = child, child = 2 * at + 1) {
      if (child + 1 < changes && heap[child + 1] < heap[child]) {
        child++;
      }
      if (heap[child] >= last) {
        break;
      }
      heap[at] = heap[child];
    }
    heap[at] = last;
    changed[least] = false;
    return least;
  }

  /** Returns the node, and starts afresh. */
  int close(Diagrams diagrams) {
    if (size == 0) {
      return Diagrams.EMPTY;
    }
    Arrays.sort(values, 0, size);
    int start = diagrams.nodes.begin();
    for (int i = 0; i < size; i++) {
      int value = values[i];
      diagrams.nodes.add(value, children[value]);
      children[value] = Diagrams.EMPTY;
      changed[value] = false;
    }
    size = 0;
    changes = 0;
    return diagrams.nodes.finish(start);
  }
}
