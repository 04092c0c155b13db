package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.ConfigChange;
import dev.podrace.model.decision.ConfigDiff;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.model.worker.ConfiguredPod;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * One iteration of the sync loop: the manifests, then the API's pods, then housekeeping. They take
 * turns in one pass, so no clean-up can run ahead of the adds that would have spared a pod.
 */
public record SyncLoop() implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    kubelet.health().syncLoopRan();
    // Until a relist has finished, the cache does not show what an earlier kubelet left running.
    return kubelet.health().isRuntimeUp()
        ? new ReadSource(PodSource.FILE, List.of())
        : Stage.done();
  }

  /** Each source is ready by itself, so static pods do not need the API server. */
  private record ReadSource(PodSource source, List<PodSource> applied)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Set<PodUid> withWorker = new TreeSet<>(kubelet.workers().uids());
      List<ConfiguredPod> known =
          withWorker.stream()
              .flatMap(uid -> kubelet.workers().configOf(uid).stream())
              .filter(worker -> worker.pod().source() == source)
              .toList();
      List<SandboxInfo> strays = new ArrayList<>();
      List<PodUid> unidentified = new ArrayList<>();
      for (PodUid uid : Lists.without(kubelet.cache().uids(), withWorker::contains)) {
        CachedStatus cached = kubelet.cache().get(uid);
        Optional<SandboxInfo> sandbox = cached.status().newestSandbox().map(SandboxStatus::info);
        sandbox.filter(info -> info.source() == source).ifPresent(strays::add);
        if (sandbox.isEmpty() && cached.error().isPresent()) {
          unidentified.add(uid);
        }
      }
      List<Pod> listed;
      try {
        listed =
            source == PodSource.FILE
                ? kubelet.ports().manifests().listPods()
                : kubelet.ports().api().listPods();
      } catch (PortException e) {
        return after(applied);
      }
      List<ConfigChange> changes = ConfigDiff.between(listed, known, strays);
      listed.forEach(pod -> unidentified.remove(pod.uid()));
      if (source == PodSource.FILE && !unidentified.isEmpty()) {
        // A pod that could not be inspected may be the old version of a static pod.
        return ApplyChanges.then(
            Lists.without(changes, ConfigChange.Add.class::isInstance), after(applied));
      }
      return ApplyChanges.then(changes, after(Lists.plus(applied, source)));
    }

    private Stage<KubeletParts> after(List<PodSource> ready) {
      return source == PodSource.FILE
          ? new ReadSource(PodSource.API, ready)
          : new Housekeeping(ready);
    }
  }
}
