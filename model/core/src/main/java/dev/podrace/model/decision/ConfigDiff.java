package dev.podrace.model.decision;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.worker.ConfiguredPod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares one source's pods with the workers. It keeps no memory of earlier snapshots, so a pod
 * that comes back under its UID is added again as soon as its old worker is done.
 */
public final class ConfigDiff {
  private ConfigDiff() {}

  /**
   * Returns the changes in the order in which to make them. Orphans come before adds, so that the
   * new version of a static pod queues behind an old one that a restart left running.
   *
   * @param listed the source's pods, oldest first
   * @param known the workers of that source's pods
   * @param strays a sandbox of each of that source's pods that has no worker
   */
  public static List<ConfigChange> between(
      List<Pod> listed, List<ConfiguredPod> known, List<SandboxInfo> strays) {
    Map<PodUid, Pod> wanted = new LinkedHashMap<>();
    listed.stream()
        .filter(pod -> pod.mirrorOf().isEmpty())
        .forEach(pod -> wanted.put(pod.uid(), pod));
    List<ConfigChange> first = new ArrayList<>();
    List<ConfigChange> updates = new ArrayList<>();
    for (SandboxInfo stray : strays) {
      if (!wanted.containsKey(stray.id().pod())) {
        first.add(new ConfigChange.KillOrphan(stray));
      }
    }
    for (ConfiguredPod worker : known) {
      PodUid uid = worker.pod().uid();
      if (worker.purged()) {
        first.add(new ConfigChange.Forget(uid));
        continue;
      }
      Pod latest = wanted.remove(uid);
      if (worker.removed()) {
        continue;
      }
      if (latest == null) {
        first.add(new ConfigChange.Remove(uid));
      } else if (!forWorker(latest).equals(worker.pod())) {
        updates.add(new ConfigChange.Update(forWorker(latest), worker.pod()));
      }
    }
    wanted.values().forEach(pod -> first.add(new ConfigChange.Add(pod)));
    listed.stream()
        .filter(ConfigDiff::gatesHaveChanged)
        .forEach(
            pod ->
                updates.add(
                    new ConfigChange.Reconcile(pod.mirrorOf().orElse(pod.uid()), pod.status())));
    return Lists.concat(first, updates);
  }

  /**
   * A gate has flipped, or the node was thought lost. It goes by the state, since either may be
   * undone between two lists.
   */
  private static boolean gatesHaveChanged(Pod pod) {
    List<String> gates = pod.spec().readinessGates();
    PodStatus status = pod.status();
    return status.isTrue(PodCondition.CONTAINERS_READY)
        && status.isReady() != gates.stream().allMatch(status::isTrue);
  }

  /**
   * Drops all of the status but a terminal phase, so that our own writes do not come back as news.
   */
  public static Pod forWorker(Pod pod) {
    PodPhase phase = pod.status().phase();
    return pod.withStatus(
        phase.isTerminal() ? PodStatus.UNREPORTED.withPhase(phase, "") : PodStatus.UNREPORTED);
  }
}
