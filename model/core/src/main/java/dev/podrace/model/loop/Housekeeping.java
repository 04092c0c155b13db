package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.Volumes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Clears up after pods that have no worker.
 *
 * @param applied the sources whose pods all got a worker earlier in this iteration
 */
public record Housekeeping(List<PodSource> applied) implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    Set<PodUid> withWorker = new HashSet<>(kubelet.workers().uids());
    Lists.without(kubelet.cache().uids(), withWorker::contains).forEach(kubelet.cache()::forget);
    if (applied.size() == PodSource.values().length) {
      return new OrphanedVolumes();
    }
    return applied.contains(PodSource.FILE) ? new MirrorPods() : Stage.done();
  }

  /** An orphan's worker does not know its volumes, and a pod may have left nothing else behind. */
  private record OrphanedVolumes() implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Set<PodUid> known = new HashSet<>(kubelet.workers().uids());
      Volumes volumes = kubelet.ports().volumes();
      try {
        for (PodUid uid : Lists.without(volumes.podsWithMounts(), known::contains)) {
          if (kubelet.cache().get(uid).equals(CachedStatus.EMPTY)) {
            volumes.ensureUnmounted(uid);
          }
        }
      } catch (PortException e) {
        // The next iteration tries again.
      }
      return new MirrorPods();
    }
  }
}
