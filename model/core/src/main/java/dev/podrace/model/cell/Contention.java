package dev.podrace.model.cell;

/** Keeps threads that write one cell from undoing each other's work again and again. */
final class Contention {
  private static final int FIRST_SPINS = 64;
  private static final int MOST_DOUBLINGS = 3;

  private Contention() {}

  /**
   * Leaves the cell to the winner for some microseconds. It waits for no other thread and is
   * bounded, so the caller stays lock-free.
   */
  static void standBack(int earlierLosses) {
    for (int spins = FIRST_SPINS << Math.min(earlierLosses, MOST_DOUBLINGS); spins > 0; spins--) {
      Thread.onSpinWait();
    }
  }
}
