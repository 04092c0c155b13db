package dev.podrace.explorer.internal.state;

/** Two ints in one long, which takes no object and one cache miss. */
public final class Pairs {
  private Pairs() {}

  public static long pair(int high, int low) {
    return (long) high << 32 | Integer.toUnsignedLong(low);
  }

  public static int high(long pair) {
    return (int) (pair >>> 32);
  }

  public static int low(long pair) {
    return (int) pair;
  }
}
