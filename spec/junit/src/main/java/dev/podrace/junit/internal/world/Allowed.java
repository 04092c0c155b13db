package dev.podrace.junit.internal.world;

import dev.podrace.model.cell.Lists;
import dev.podrace.spec.fault.Disturbance;
import java.util.List;

/**
 * So many faults in a run.
 *
 * @param faults their names, as a user writes them
 * @param onNode those of them that happen on a pod's node
 */
public record Allowed(int times, List<String> faults, List<Disturbance> onNode) {
  static final String API_FAILURE = "API_FAILURE";
  static final String RESTART = "CONTROLLER_RESTART";
  static final String SWALLOWED_EVENT = "SWALLOWED_EVENT";
  static final String REVIVAL = "REVIVAL";
  static final String DELETION = "DELETION";
  static final String FORCE_DELETION = "FORCE_DELETION";

  /** Leaves the deletions out of {@code onNode}: they are requests like any other. */
  public Allowed {
    onNode =
        Lists.without(onNode, List.of(Disturbance.DELETION, Disturbance.FORCE_DELETION)::contains);
  }

  public boolean hasRestart() {
    return faults.contains(RESTART);
  }

  /** Returns the names of those that a pod's status shows. */
  String ofPods() {
    return String.join(
        " or ",
        Lists.without(
            faults,
            List.of(API_FAILURE, RESTART, SWALLOWED_EVENT, REVIVAL, DELETION, FORCE_DELETION)
                ::contains));
  }
}
