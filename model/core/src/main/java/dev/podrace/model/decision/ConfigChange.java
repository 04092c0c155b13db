package dev.podrace.model.decision;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.SandboxInfo;

/** One thing that the sync loop does to bring the workers in line with a config source. */
public sealed interface ConfigChange {
  /** The pod has left its source. */
  record Remove(PodUid uid) implements ConfigChange {}

  /** The pod's worker has nothing left to do. */
  record Forget(PodUid uid) implements ConfigChange {}

  /** The runtime has a pod that its source does not want and no worker knows. */
  record KillOrphan(SandboxInfo sandbox) implements ConfigChange {}

  /** The pod needs a worker. It carries the status that the source has. */
  record Add(Pod pod) implements ConfigChange {}

  /** The pod's Ready condition is at odds with its containers and readiness gates. */
  record Reconcile(PodUid uid, PodStatus inApi) implements ConfigChange {}

  /** The pod has changed from what its worker has. */
  record Update(Pod pod, Pod known) implements ConfigChange {}
}
