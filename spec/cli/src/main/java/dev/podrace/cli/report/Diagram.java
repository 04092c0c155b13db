package dev.podrace.cli.report;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A counterexample as the page shows it: no book-keeping, and how things stand after each step.
 *
 * @param before how things stand at first, a line for each part of the system
 * @param loopStart for a liveness rule, the index from which the steps repeat for ever; if that is
 *     the end of the list, nothing more happens
 */
public record Diagram(
    String rule,
    String statement,
    String setting,
    List<String> before,
    List<Step> steps,
    @Nullable Integer loopStart) {
  /** Refuses a loop that is not among the steps. */
  public Diagram {
    List.of(rule, statement, setting).forEach(Objects::requireNonNull);
    before = List.copyOf(before);
    steps = List.copyOf(steps);
    if (loopStart != null) {
      Objects.checkIndex(loopStart, steps.size() + 1);
    }
  }

  /** Returns the kind of rule that such a run breaks. */
  String kind() {
    return loopStart == null ? "safety" : "liveness";
  }

  /**
   * One step.
   *
   * @param party whom the actor calls, if that has a lane
   * @param fault the injected failure that strikes the call
   */
  public record Step(
      String lane,
      @Nullable String party,
      String text,
      @Nullable String fault,
      List<String> after) {
    /** Refuses null. */
    public Step {
      List.of(lane, text).forEach(Objects::requireNonNull);
      after = List.copyOf(after);
    }
  }
}
