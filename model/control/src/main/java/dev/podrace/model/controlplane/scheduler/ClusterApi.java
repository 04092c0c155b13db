package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.pod.PodUid;
import java.util.Optional;

/**
 * The API server, as far as it holds nodes and the pods to place on them. A pod that has finished
 * counts as deleted. Each of the two watches keeps its own order and loses nothing, even when a
 * call fails, but either may run ahead of the other. Any call may throw {@link
 * dev.podrace.model.port.PortException}.
 */
public interface ClusterApi {
  /** Takes the node watch's next event, if it has one. The first call opens the watch. */
  Optional<WatchEvent<Node>> nextNodeEvent();

  /** Takes the pod watch's next event, if it has one. The first call opens the watch. */
  Optional<WatchEvent<PodInfo>> nextPodEvent();

  /** Closes both watches, as the end of their client's process does. */
  void closeWatches();

  /** Sets what to call when the open node watch has a new event. */
  void onNodeEvent(Runnable listener);

  /** Sets what to call when the open pod watch has a new event. */
  void onPodEvent(Runnable listener);

  /** Reads a pod live. */
  Optional<PodInfo> getPod(PodUid uid);

  /** Binds a pod, whether or not the node exists. Fails with {@code CONFLICT} if it has a node. */
  void bind(PodUid uid, String node);

  /** Shows why a pod has no node. It does nothing to a pod that is bound or gone. */
  void markUnschedulable(PodUid uid, String message);

  /** Creates or replaces a node. */
  void putNode(Node node);

  /** Deletes a node. Its pods stay. */
  void deleteNode(String name);

  /** Creates a pod, whose UID must never have been used. */
  void createPod(PodInfo pod);

  /** Sets a label of a pod. */
  void labelPod(PodUid uid, String key, String value);

  /** Removes a pod's object. */
  void deletePod(PodUid uid);
}
