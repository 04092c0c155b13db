package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.ConfigChange;
import dev.podrace.model.decision.ConfigDiff;
import dev.podrace.model.driver.Pass;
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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/**
 * One iteration of the sync loop: the manifests, then the API's pods, then housekeeping. They take
 * turns in one pass, so no clean-up can run ahead of the adds that would have spared a pod.
 */
@Pass(name = "sync loop", role = Pass.Role.SYNC_LOOP)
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
      List<PodUid> withWorker = kubelet.workers().uids();
      List<ConfiguredPod> known =
          withWorker.stream()
              .flatMap(uid -> kubelet.workers().configOf(uid).stream())
              .filter(worker -> worker.pod().source() == source)
              .toList();
      List<SandboxInfo> strays = new ArrayList<>();
      List<PodUid> unidentified = new ArrayList<>();
      for (PodUid uid :
          Lists.without(kubelet.cache().uids(), new HashSet<>(withWorker)::contains)) {
        CachedStatus cached = kubelet.cache().get(uid);
        Optional<SandboxInfo> sandbox = cached.status().newestSandbox().map(SandboxStatus::info);
        sandbox.filter(info -> info.source() == source).ifPresent(strays::add);
        if (source == PodSource.FILE && sandbox.isEmpty() && cached.error().isPresent()) {
          unidentified.add(uid);
        }
      }
      return new Compare(this, known, List.copyOf(strays), List.copyOf(unidentified));
    }

    Stage<KubeletParts> next(boolean complete) {
      List<PodSource> ready = complete ? Lists.plus(applied, source) : applied;
      return source == PodSource.FILE
          ? new ReadSource(PodSource.API, ready)
          : new Housekeeping(ready);
    }
  }

  /**
   * A pod that could not be inspected is {@code unidentified}: it may be any static pod's old self.
   */
  private record Compare(
      ReadSource read,
      List<ConfiguredPod> known,
      List<SandboxInfo> strays,
      List<PodUid> unidentified)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      List<Pod> listed;
      try {
        listed =
            read.source() == PodSource.FILE
                ? kubelet.ports().manifests().listPods()
                : kubelet.ports().api().listPods();
      } catch (PortException e) {
        return read.next(false);
      }
      List<ConfigChange> changes = ConfigDiff.between(listed, known, strays);
      boolean mayAdd = listed.stream().map(Pod::uid).toList().containsAll(unidentified);
      return ApplyChanges.then(
          mayAdd ? changes : Lists.without(changes, ConfigChange.Add.class::isInstance),
          read.next(mayAdd));
    }
  }
}
