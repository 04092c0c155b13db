package dev.podrace.explorer;

/** How often some disturbances and faults may happen in one run, taken together. */
public final class Allowance {
  final int slot;
  final int times;

  Allowance(int slot, int times) {
    this.slot = slot;
    this.times = times;
  }
}
