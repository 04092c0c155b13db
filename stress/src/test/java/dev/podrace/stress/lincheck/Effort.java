package dev.podrace.stress.lincheck;

import java.util.Random;

/** The system properties that say how hard to look, and where. */
public final class Effort {
  private static final int FACTOR = Integer.parseInt(System.getProperty("stress.effort", "1"));
  public static final long SEED = Long.parseLong(System.getProperty("stress.seed", "1"));

  private Effort() {}

  /** Scales a default budget by {@code stress.effort}. */
  public static int times(int budget) {
    if (FACTOR < 1) {
      throw new IllegalArgumentException("stress.effort must be at least 1, not " + FACTOR);
    }
    return Math.multiplyExact(budget, FACTOR);
  }

  /** Returns numbers that depend only on {@code stress.seed} and the name, not on test order. */
  public static Random random(String name) {
    return new Random(31 * SEED + name.hashCode());
  }
}
