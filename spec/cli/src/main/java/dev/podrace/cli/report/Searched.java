package dev.podrace.cli.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A search that has ended.
 *
 * @param subject an index into the run's subjects
 * @param variant an index into that subject's variants
 * @param verdict "holds", "violated" or "incomplete"
 * @param problem why the verdict is not the right one, or null if it is
 */
public record Searched(
    int subject,
    int variant,
    String verdict,
    @Nullable String problem,
    long states,
    long millis,
    List<String> bounds,
    @Nullable Diagram counterexample) {
  /** Refuses an unknown verdict. */
  public Searched {
    bounds = List.copyOf(bounds);
    if (!List.of("holds", "violated", "incomplete").contains(verdict)) {
      throw new IllegalArgumentException("no verdict is named " + verdict);
    }
  }

  Standing standing() {
    if (verdict.equals("incomplete")) {
      return Standing.INCOMPLETE;
    }
    return problem == null ? Standing.RIGHT : Standing.WRONG;
  }
}
