package dev.podrace.model.cell;

/** Keeps threads that write one cell from undoing each other's work again and again. */
public final class Contention {
  private static final int SPINS = 2048;

  private Contention() {}

  /**
   * Leaves the cell to the winner for some tens of microseconds. It waits for no other thread and
   * is bounded, so the caller stays lock-free.
   */
  public static void standBack() {
    for (int spins = SPINS; spins > 0; spins--) {
      Thread.onSpinWait();
    }
  }
}
