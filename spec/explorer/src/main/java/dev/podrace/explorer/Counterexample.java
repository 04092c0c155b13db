package dev.podrace.explorer;

import java.util.List;
import java.util.OptionalInt;

/**
 * A run that breaks a rule. No such run reaches the breaking state in fewer steps, where under lazy
 * reads only steps that write are counted, and an atomic run counts as one.
 *
 * @param loopStart for a liveness rule, the index from which the steps repeat for ever; if that is
 *     the end of the list, nothing more ever happens
 */
public record Counterexample(String rule, List<Step> steps, OptionalInt loopStart) {
  /** Copies the steps. */
  public Counterexample {
    steps = List.copyOf(steps);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("breaks '" + rule + "':");
    for (int i = 0; i <= steps.size(); i++) {
      if (loopStart.orElse(-1) == i) {
        text.append(i < steps.size() ? "\nand then for ever:" : "\nand nothing more happens");
      }
      if (i < steps.size()) {
        text.append('\n').append(i + 1).append(". ").append(steps.get(i));
      }
    }
    return text.toString();
  }
}
