package dev.podrace.model.pod;

import java.util.List;

/**
 * What a pod's manifest lays it open to, beyond what its {@link PodSpec} says. The kubelet decides
 * nothing by it: it tells a search which faults can happen.
 *
 * @param isScheduled whether it names no node, and so waits for a scheduler
 * @param isGated whether it has scheduling gates
 * @param isSelective whether it has a node selector or affinity
 * @param configured the containers that cannot start without a ConfigMap, a Secret or a user
 */
public record Exposure(
    boolean isScheduled,
    boolean isGated,
    boolean isSelective,
    boolean hasHostPort,
    boolean toleratesAllTaints,
    boolean hasStorageLimit,
    List<String> configured) {
  /** That of a pod that names its node and refers to nothing. */
  public static final Exposure NONE =
      new Exposure(false, false, false, false, false, false, List.of());

  /** Copies the list. */
  public Exposure {
    configured = List.copyOf(configured);
  }

  /** Returns that of such a pod at its most exposed, short of scheduling gates. */
  public static Exposure fullFor(PodSpec spec) {
    return new Exposure(
        true,
        false,
        true,
        false,
        false,
        true,
        spec.allContainers().stream().map(Container::name).toList());
  }
}
