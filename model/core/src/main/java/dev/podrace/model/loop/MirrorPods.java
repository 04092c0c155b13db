package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Keeps one mirror pod for each static pod. Whatever fails is tried again in the next iteration.
 */
record MirrorPods() implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    Map<PodName, Pod> wanted = new TreeMap<>();
    for (PodUid uid : kubelet.workers().uids()) {
      kubelet
          .workers()
          .configOf(uid)
          .filter(worker -> worker.pod().isStatic() && !worker.removed())
          .ifPresent(worker -> wanted.put(worker.pod().name(), worker.pod()));
    }
    List<Mirror> unwanted = new ArrayList<>();
    try {
      for (Pod pod : kubelet.ports().api().listPods()) {
        Optional<PodUid> current = Optional.ofNullable(wanted.remove(pod.name())).map(Pod::uid);
        if (pod.mirrorOf().isPresent() && (pod.isDeleting() || !pod.mirrorOf().equals(current))) {
          unwanted.add(new Mirror(pod.name(), pod.uid(), pod.mirrorOf().get(), pod.isDeleting()));
        }
      }
    } catch (PortException e) {
      return Stage.done();
    }
    return new Reconcile(List.copyOf(unwanted), List.copyOf(wanted.values()));
  }

  private record Mirror(PodName name, PodUid uid, PodUid staticPod, boolean deleting) {}

  private record Reconcile(List<Mirror> unwanted, List<Pod> unmirrored)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      if (!unwanted.isEmpty()) {
        delete(kubelet, unwanted.get(0));
        return new Reconcile(Lists.rest(unwanted), unmirrored);
      }
      if (!unmirrored.isEmpty()) {
        create(kubelet, unmirrored.get(0));
        return new Reconcile(unwanted, Lists.rest(unmirrored));
      }
      return Stage.done();
    }

    private static void delete(KubeletParts kubelet, Mirror mirror) {
      if (mirror.deleting() || !kubelet.workers().couldHaveRunningContainers(mirror.staticPod())) {
        try {
          kubelet.ports().api().deletePod(mirror.name(), mirror.uid(), Duration.ZERO);
        } catch (PortException e) {
          // The next iteration sees what came of it.
        }
      }
    }

    private static void create(KubeletParts kubelet, Pod pod) {
      try {
        kubelet.ports().api().createMirrorPod(pod);
      } catch (PortException e) {
        // It may exist all the same, and then needs its status.
      }
      kubelet.wakeStatusWriter(pod.uid());
    }
  }
}
