package dev.podrace.explorer.internal.replay;

/** An actor's share of a state: the number of its node, and in the lowest bit a pending wake-up. */
public final class Position {
  public static final int IDLE = 0;
  public static final int WOKEN = 1;

  private Position() {}

  static int node(int position) {
    return position >>> 1;
  }

  public static boolean isBetweenRuns(int position) {
    return node(position) == 0;
  }

  /** Moves on, keeping a pending wake-up. */
  static int moveTo(int position, int node) {
    return node << 1 | (position & WOKEN);
  }
}
