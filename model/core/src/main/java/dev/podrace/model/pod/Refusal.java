package dev.podrace.model.pod;

import dev.podrace.model.pod.PodEvent.Reason;
import java.util.Comparator;
import java.util.List;

/** Why admission turns a pod away. */
public record Refusal(Reason reason, String message) {
  /** The reasons that admission has, in the order in which the kubelet looks for them. */
  public static final List<Reason> REASONS =
      List.of(
          Reason.EVICTED,
          Reason.OS_LABEL,
          Reason.OS_NOT_SUPPORTED,
          Reason.UNSUPPORTED,
          Reason.OUT_OF_PODS,
          Reason.OUT_OF_CPU,
          Reason.OUT_OF_MEMORY,
          Reason.NODE_AFFINITY,
          Reason.NODE_PORTS,
          Reason.TAINT_TOLERATION,
          Reason.NODE_SHUTDOWN);

  /** Of several refusals, a pod is told the first in this order. */
  public static final Comparator<Refusal> ORDER =
      Comparator.comparingInt(refusal -> REASONS.indexOf(refusal.reason));

  /** Returns the refusal for one of the scheduler's filters, which the kubelet runs again. */
  public static Refusal byFilter(Reason filter, String why) {
    return new Refusal(filter, "Predicate " + filter.apiName() + " failed: node(s) " + why);
  }
}
