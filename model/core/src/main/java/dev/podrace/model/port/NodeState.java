package dev.podrace.model.port;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;

/**
 * The strains on a node. What it says of a pod that has stopped counts for nothing.
 *
 * @param pressing the pods whose use beyond their requests leaves the node short
 * @param overStorageLimit the pods that use more storage than their own limit
 * @param unfit the pods that the node as it is now does not admit, each with the reason
 */
public record NodeState(
    List<PodUid> pressing,
    List<PodUid> overStorageLimit,
    Map<PodUid, PodEvent.Reason> unfit,
    boolean shuttingDown) {
  /** Nothing is amiss. */
  public static final NodeState CALM = new NodeState(List.of(), List.of(), Map.of(), false);

  /** Copies the collections. */
  public NodeState {
    pressing = pressing.stream().sorted().distinct().toList();
    overStorageLimit = overStorageLimit.stream().sorted().distinct().toList();
    unfit = PersistentMap.copyOf(unfit);
  }
}
