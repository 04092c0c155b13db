package dev.podrace.model.decision;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Resources;
import java.util.List;
import java.util.Optional;

/** Decides whether a pod fits on the node. */
public final class Admission {
  private Admission() {}

  /** Returns why the pod does not fit beside the others, if it does not. */
  public static Optional<PodEvent.Reason> refusal(
      PodSpec pod, List<PodSpec> others, Resources capacity) {
    Resources wanted = requestsOf(pod);
    Resources total = others.stream().map(Admission::requestsOf).reduce(wanted, Resources::plus);
    if (wanted.milliCpu() > 0 && total.milliCpu() > capacity.milliCpu()) {
      return Optional.of(PodEvent.Reason.OUT_OF_CPU);
    }
    if (wanted.memoryBytes() > 0 && total.memoryBytes() > capacity.memoryBytes()) {
      return Optional.of(PodEvent.Reason.OUT_OF_MEMORY);
    }
    return Optional.empty();
  }

  /** Returns the most that the pod asks for at one time, during initialisation or after it. */
  public static Resources requestsOf(PodSpec pod) {
    Resources lasting = Resources.NONE;
    Resources peak = Resources.NONE;
    for (Container container : pod.allContainers()) {
      Resources now = lasting.plus(container.requests());
      peak =
          new Resources(
              Math.max(peak.milliCpu(), now.milliCpu()),
              Math.max(peak.memoryBytes(), now.memoryBytes()));
      lasting = pod.isOrdinaryInit(container) ? lasting : now;
    }
    return peak;
  }
}
