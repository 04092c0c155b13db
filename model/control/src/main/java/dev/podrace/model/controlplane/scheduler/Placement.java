package dev.podrace.model.controlplane.scheduler;

import java.util.Map;

/** The decision of where a pod goes. */
@FunctionalInterface
public interface Placement {
  /** Chooses among the cache's entries, which do not hold the pod. It must be pure. */
  Choice choose(PodInfo pod, Map<String, NodeInfo> entries);

  /** A node, or why there is none. */
  sealed interface Choice {}

  /** The pod fits this node. */
  record Fits(String node) implements Choice {}

  /** The pod stays in the queue. */
  record Unschedulable(String message) implements Choice {}
}
