package dev.podrace.model.decision;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.NodeState;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Decides which pods a strained node ends. */
public final class Evictions {
  private Evictions() {}

  /** Returns the pods to end now, of those that could have running containers. */
  public static Map<Pod, Kill> victims(NodeState node, List<Pod> active) {
    Map<Pod, Kill> victims = new LinkedHashMap<>();
    List<Pod> ordinary = Lists.without(active, Pod::isCritical);
    ordinary.stream()
        .filter(pod -> node.overStorageLimit().contains(pod.uid()))
        .forEach(pod -> victims.put(pod, Kill.STORAGE_LIMIT));
    // A victim stays the first choice until it has stopped, so they go one at a time.
    if (isUnderPressure(node, active)) {
      ordinary.stream()
          .min(
              Comparator.<Pod, Boolean>comparing(pod -> !node.pressing().contains(pod.uid()))
                  .thenComparing(pod -> pod.spec().priority()))
          .ifPresent(pod -> victims.putIfAbsent(pod, Kill.NODE_PRESSURE));
    }
    if (node.shuttingDown()) {
      (ordinary.isEmpty() ? active : ordinary)
          .forEach(pod -> victims.putIfAbsent(pod, Kill.SHUTDOWN));
    }
    return victims;
  }

  /** Says whether a pod that leaves the node short could still run. */
  public static boolean isUnderPressure(NodeState node, List<Pod> active) {
    return active.stream().anyMatch(pod -> node.pressing().contains(pod.uid()));
  }

  /**
   * Returns the pods whose end makes room for a critical one, lowest priority first, or none if
   * even all of them would not.
   */
  public static List<Pod> toPreempt(
      Resources wanted,
      List<Pod> candidates,
      Function<List<Pod>, Resources> heldWithout,
      Resources capacity) {
    List<Pod> ordered =
        Lists.without(candidates, Pod::isCritical).stream()
            .sorted(Comparator.comparing(pod -> pod.spec().priority()))
            .toList();
    Predicate<List<Pod>> makeRoom =
        victims -> Admission.shortage(wanted, heldWithout.apply(victims), capacity).isEmpty();
    List<Pod> victims = ordered;
    for (int i = ordered.size() - 1; i >= 0; i--) {
      List<Pod> fewer = Lists.without(victims, ordered.get(i)::equals);
      victims = makeRoom.test(fewer) ? fewer : victims;
    }
    return makeRoom.test(victims) ? victims : List.of();
  }
}
