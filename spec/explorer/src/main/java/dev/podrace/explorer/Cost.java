package dev.podrace.explorer;

/** The allowances that one disturbance or fault draws on. */
final class Cost {
  private final Allowance[] allowances;

  Cost(Allowance[] allowances) {
    this.allowances = allowances;
  }

  boolean isAffordable(int[] vector, Footprint reads) {
    for (Allowance allowance : allowances) {
      reads.add(allowance.slot);
      if (vector[allowance.slot] >= allowance.times) {
        return false;
      }
    }
    return true;
  }

  void charge(int[] vector) {
    for (Allowance allowance : allowances) {
      vector[allowance.slot]++;
    }
  }
}
