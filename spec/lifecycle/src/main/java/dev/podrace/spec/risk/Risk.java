package dev.podrace.spec.risk;

import java.util.List;
import java.util.Objects;

/**
 * Something that can happen to a workload.
 *
 * @param summary what happens, in sentences
 * @param steps the shortest run that shows it, less the steps that do not bear on it
 * @param advice the change to the manifest that removes it
 * @param assumes what the run takes for granted about the program
 */
public record Risk(String id, String summary, List<String> steps, String advice, String assumes) {
  /** Refuses null. */
  public Risk {
    steps = List.copyOf(steps);
    List.of(id, summary, advice, assumes).forEach(Objects::requireNonNull);
  }
}
