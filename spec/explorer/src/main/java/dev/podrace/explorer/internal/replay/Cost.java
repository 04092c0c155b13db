package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.List;

/** The allowances that one disturbance or fault draws on. */
public record Cost(List<Limit> limits) {
  /** A slot that counts, and how far it may. */
  public record Limit(int slot, int times) {}

  public boolean isAffordable(StateVector vector, Footprint reads) {
    for (int i = 0; i < limits.size(); i++) {
      if (reads.read(vector, limits.get(i).slot) >= limits.get(i).times) {
        return false;
      }
    }
    return true;
  }

  public void charge(StateVector vector) {
    limits.forEach(limit -> vector.set(limit.slot, vector.get(limit.slot) + 1));
  }
}
