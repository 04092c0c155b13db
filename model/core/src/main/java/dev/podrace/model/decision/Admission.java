package dev.podrace.model.decision;

import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.Resources;
import java.util.List;
import java.util.Optional;

/** Decides whether a pod fits on the node. */
public final class Admission {
  private Admission() {}

  /** Returns why the pod does not fit beside the others, if it does not. */
  public static Optional<PodEvent.Reason> refusal(
      Resources wanted, List<Resources> others, Resources capacity) {

    Resources total = others.stream().reduce(wanted, Resources::plus);
    if (wanted.milliCpu() > 0 && total.milliCpu() > capacity.milliCpu()) {
      return Optional.of(PodEvent.Reason.OUT_OF_CPU);
    }
    if (wanted.memoryBytes() > 0 && total.memoryBytes() > capacity.memoryBytes()) {
      return Optional.of(PodEvent.Reason.OUT_OF_MEMORY);
    }
    return Optional.empty();
  }
}
