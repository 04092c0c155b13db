package dev.podrace.explorer;

/** An actor's share of a state: the number of its node, and in the lowest bit a pending wake-up. */
final class Position {
  static final int IDLE = 0;
  static final int WOKEN = 1;

  private Position() {}

  static int node(int position) {
    return position >>> 1;
  }

  static boolean isBetweenRuns(int position) {
    return node(position) == 0;
  }

  /** Moves on, keeping a pending wake-up. */
  static int moveTo(int position, int node) {
    return node << 1 | (position & WOKEN);
  }
}
