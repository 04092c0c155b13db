package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Sync;

/**
 * Lets go of the tracked pods that no job will count any more.
 *
 * @param key finds the pods to look at
 */
public record UntrackPods(String key) implements Sync {
  @Override
  public void sync(Manager parts) {
    for (Tree pod : parts.pods().find(key)) {
      Tree owner = Meta.controller(pod);
      if (JobPods.isTracked(pod)
          && (!owner.get("kind").is("Job")
              || parts.kinds().owner(Meta.namespace(pod), owner).isEmpty())) {
        parts.patch(Resources.PODS, pod, SyncJob.UNTRACK);
      }
    }
  }
}
