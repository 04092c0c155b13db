package dev.podrace.model.control;

import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.NodeMonitor;

/** The in-memory node's sensors, with the side on which a test strains the node. */
public interface NodeStrains extends NodeMonitor {
  /** Makes the pod use so much beyond its requests that the node is short until it has stopped. */
  void exhaust(PodUid pod);

  /** Makes the pod use more storage than its own limit. */
  void exceedStorageLimit(PodUid pod);

  /** Makes admission refuse the pod, also when a restarted kubelet finds it running. */
  void refuse(PodUid pod, PodEvent.Reason reason);

  /** Begins a graceful shutdown, or ends it as a boot does. */
  void setShuttingDown(boolean shuttingDown);
}
