package dev.podrace.cli.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.podrace.spec.risk.Assessment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A search that has ended.
 *
 * @param subject an index into the run's subjects
 * @param variant an index into that subject's variants
 * @param verdict "holds", "violated" or "incomplete"
 * @param problem why the verdict is not the right one, or null if it is
 * @param assessment the risks of a pod; null for a race, and in a file from before they were
 *     searched
 */
public record Searched(
    int subject,
    int variant,
    String verdict,
    @Nullable String problem,
    long states,
    long millis,
    List<String> bounds,
    @Nullable Diagram counterexample,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Assessment assessment) {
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
