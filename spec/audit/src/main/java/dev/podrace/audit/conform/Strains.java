package dev.podrace.audit.conform;

import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.stream.Stream;

/** What may have made the kubelet end a pod or refuse it. Each needs its mark in the recording. */
final class Strains {
  /** A kill may show in two statuses before the terminal one, with the old phase. */
  private static final int HELD_BACK = 2;

  private record Strain(String name, Runnable action) {}

  private Strains() {}

  /**
   * Returns the strain that the recording proves, if there is one. The search is steered to that
   * and does not count it, since trying it among all other faults would take many times the states.
   */
  static List<String> addTo(
      ExploredNode node, List<Version> versions, boolean hasStorageLimit, Cursor cursor) {
    Pod pod = node.pods.get(0);
    Version end =
        versions.stream()
            .filter(each -> each.status().phase().isTerminal())
            .findFirst()
            .orElse(null);
    if (end == null) {
      return List.of();
    }
    String reason = end.status().reason();
    boolean disrupted = end.status().conditions().contains(PodCondition.TERMINATED_BY_KUBELET);
    Stream.of(
            PodEvent.Reason.NODE_AFFINITY,
            PodEvent.Reason.EVICTED,
            PodEvent.Reason.OUT_OF_CPU,
            PodEvent.Reason.OUT_OF_MEMORY)
        .filter(
            each ->
                each.apiName().equals(reason)
                    && !disrupted
                    && (end.isRefusal() || each != PodEvent.Reason.EVICTED))
        .forEach(each -> addRefusal(node, each));
    if (!disrupted && !hasStorageLimit) {
      return List.of();
    }
    Strain strain =
        disrupted
            ? disruption(node, reason)
            : new Strain(
                "the pod exceeds its storage limit",
                () -> node.strains.proxy().exceedStorageLimit(pod.uid()));
    boolean proven =
        disrupted
            || (reason.equals(PodEvent.Reason.EVICTED.apiName()) && !end.isRefusal())
            || (reason.isEmpty()
                && !end.deleting()
                && pod.spec().containers().stream()
                    .anyMatch(app -> pod.spec().restarts(app, 0) && pod.spec().restarts(app, 1)));
    if (!proven) {
      node.model.disturbance(strain.name(), strain.action());
      return List.of();
    }
    int earliest = versions.indexOf(end) - HELD_BACK;
    node.model
        .actor(
            strain.name(),
            () -> {
              if (cursor.position() >= earliest) {
                strain.action().run();
              }
            })
        .periodic()
        .atomic();
    return List.of(strain.name());
  }

  /** A pod whose containers exit with 0 keeps no reason, so it may have been any of the three. */
  private static Strain disruption(ExploredNode node, String reason) {
    Pod pod = node.pods.get(0);
    if (reason.equals(Kill.SHUTDOWN.reason().apiName()) || pod.isCritical()) {
      return new Strain("the node shuts down", () -> node.strains.proxy().setShuttingDown(true));
    }
    return reason.equals(Kill.PREEMPTION.reason().apiName())
        ? new Strain("a critical pod needs the room", () -> node.parts().kill(pod, Kill.PREEMPTION))
        : new Strain("the node is under pressure", () -> node.strains.proxy().exhaust(pod.uid()));
  }

  /** A pod that has a worker is admitted again only by a restarted kubelet. */
  private static void addRefusal(ExploredNode node, PodEvent.Reason reason) {
    Pod pod = node.pods.get(0);
    node.mayRefuseAtWill = true;
    node.model.disturbance(
        "admission refuses the pod", () -> node.strains.proxy().refuse(pod.uid(), reason));
  }
}
