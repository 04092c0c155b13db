package dev.podrace.audit.conform;

import dev.podrace.explorer.WouldBlock;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import java.util.List;

final class RecordingCursor implements Cursor {
  private final List<Version> versions;
  private final Comparison comparison;
  private int position;

  RecordingCursor(List<Version> versions, Comparison comparison, int position) {
    this.versions = versions;
    this.comparison = comparison;
    this.position = position;
  }

  @Override
  public int position() {
    return position;
  }

  @Override
  public void awaitTurnOf(PodStatus status) {
    if (!isNext(status) && !bringsHeldPhase(status)) {
      throw new WouldBlock();
    }
  }

  @Override
  public void see(Pod inApi) {
    if (isNext(inApi.status())) {
      Version next = versions.get(position);
      boolean sameGates =
          inApi.spec().readinessGates().stream()
              .allMatch(gate -> inApi.status().isTrue(gate) == next.status().isTrue(gate));
      position +=
          sameGates
                  && inApi.isDeleting() == next.deleting()
                  && next.applyTo(inApi.spec()).equals(inApi.spec())
              ? 1
              : 0;
    }
  }

  /**
   * While an end is held back the API keeps its last phase, which a skipped update may have set.
   */
  private boolean bringsHeldPhase(PodStatus status) {
    if (position == versions.size()) {
      return false;
    }
    PodStatus next = versions.get(position).status();
    PodPhase shown = position == 0 ? PodPhase.PENDING : versions.get(position - 1).status().phase();
    return status.phase() == next.phase()
        && status.phase() != shown
        && !status.phase().isTerminal()
        && next.conditions().stream()
            .map(PodCondition::reason)
            .anyMatch(List.of("PodCompleted", "PodFailed")::contains);
  }

  private boolean isNext(PodStatus status) {
    return position < versions.size()
        && comparison.matches(versions.get(position).status(), status);
  }
}
