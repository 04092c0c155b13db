package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.pod.PodUid;
import java.util.Map;

/**
 * The nodes and the pods on them, with a cell for each node's name. An entry lasts while it has a
 * node or a pod. Each update linearizes at that cell, and {@link #snapshot} as {@link
 * Cells#snapshot} does. What the watch has shown always outranks what the scheduler assumes.
 */
public interface SchedulerCache extends Component<Map<String, NodeInfo>> {
  /** Creates a cache that holds these entries. */
  static SchedulerCache create(Concurrency concurrency, Map<String, NodeInfo> entries) {
    return new CellSchedulerCache(Cells.of(concurrency, entries));
  }

  /** Adds or updates a node. Pods that arrived before it stay. */
  void putNode(Node node);

  /** Removes a node. Its pods stay until they are removed themselves. */
  void removeNode(String node);

  /** Adds or updates a pod that the watch has shown on this node. */
  void putPod(String node, PodInfo pod);

  /** Removes a pod that the watch has shown to be gone. */
  void removePod(String node, PodUid uid);

  /** Counts a pod as on the node from now on, unless it is there already. */
  void assumePod(String node, PodInfo pod);

  /** Notes that the API server has an assumed pod's binding. */
  void finishBinding(String node, PodUid uid);

  /** Drops an assumed pod whose binding certainly did not happen. */
  void forgetPod(String node, PodUid uid);
}
