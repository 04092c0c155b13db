package dev.podrace.model.pod;

/** An amount of CPU, in thousandths of a core, and of memory, in bytes. */
public record Resources(long milliCpu, long memoryBytes) {
  /** No CPU and no memory. */
  public static final Resources NONE = new Resources(0, 0);

  /** More than any pods can ask for. */
  public static final Resources UNLIMITED = new Resources(Long.MAX_VALUE, Long.MAX_VALUE);

  /** Refuses negative amounts. */
  public Resources {
    if (milliCpu < 0 || memoryBytes < 0) {
      throw new IllegalArgumentException("resources cannot be negative");
    }
  }

  /** Adds, stopping at the largest amount. */
  public Resources plus(Resources other) {
    return new Resources(sum(milliCpu, other.milliCpu), sum(memoryBytes, other.memoryBytes));
  }

  /** Returns the larger of each amount. */
  public Resources max(Resources other) {
    return new Resources(
        Math.max(milliCpu, other.milliCpu), Math.max(memoryBytes, other.memoryBytes));
  }

  private static long sum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}
