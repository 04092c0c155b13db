package dev.podrace.junit;

import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodUid;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Numbers the versions of pods that one run of a pass reads. A count in the search's state would
 * have no end, and a pass that keeps nothing can tell only their order.
 */
final class Versions {
  /** What is served begins here: too large for an int, and soon a digit longer. */
  static final long BASE = 9_999_999_000L;

  private static final long STEP = 100;

  private final Map<PodUid, NavigableMap<Long, Pod>> known = new HashMap<>();
  private final Map<PodUid, Long> inCache = new HashMap<>();

  /** Returns a number that grows as the pod goes through its life. Only readiness turns back. */
  static long progressOf(Pod pod) {
    long stages =
        pod.status().allContainerStatuses().stream().mapToLong(Versions::stageOf).sum()
            + (pod.status().phase().isTerminal() ? 1 : 0)
            + pod.deletionGracePeriod().map(grace -> grace.isZero() ? 2 : 1).orElse(0)
            + Math.max(0, 8 - pod.manifest().finalizers().size());
    long conditions =
        pod.status().conditions().size()
            + pod.status().conditions().stream().filter(PodCondition::status).count();
    long ready =
        pod.status().allContainerStatuses().stream().filter(ContainerStatus::ready).count();
    return STEP * stages + 2 * conditions + ready + (pod.status().podIp().isPresent() ? 1 : 0);
  }

  /** The API server has the newest version. */
  long ofLive(Pod pod) {
    Map.Entry<Long, Pod> newest = versionsOf(pod).lastEntry();
    if (newest != null && newest.getValue().equals(pod)) {
      return newest.getKey();
    }
    long number = Math.max(progressOf(pod), newest == null ? 0 : newest.getKey() + STEP / 2);
    versionsOf(pod).put(number, pod);
    return number;
  }

  /** The cache never goes back, and may have any version since the one that it last had. */
  long ofCached(Pod pod) {
    NavigableMap<Long, Pod> since =
        versionsOf(pod).tailMap(inCache.getOrDefault(pod.uid(), 0L), true);
    long number =
        since.entrySet().stream()
            .filter(each -> each.getValue().equals(pod))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElseGet(() -> place(pod, since));
    inCache.put(pod.uid(), number);
    return number;
  }

  private long place(Pod pod, NavigableMap<Long, Pod> since) {
    long floor = inCache.getOrDefault(pod.uid(), 0L);
    for (Map.Entry<Long, Pod> other : since.tailMap(floor, false).entrySet()) {
      if (progressOf(pod) < progressOf(other.getValue()) && other.getKey() - floor > 1) {
        long number = (floor + other.getKey()) / 2;
        since.put(number, pod);
        return number;
      }
      floor = other.getKey();
    }
    return ofLive(pod);
  }

  private NavigableMap<Long, Pod> versionsOf(Pod pod) {
    return known.computeIfAbsent(pod.uid(), any -> new TreeMap<>());
  }

  private static long stageOf(ContainerStatus container) {
    int stage;
    if (container.state() instanceof ContainerState.Waiting waiting) {
      String reason = waiting.reason();
      stage =
          container.lastState().isPresent()
              ? 7
              : reason.endsWith("BackOff") ? 2 : reason.contains("Err") ? 1 : 0;
    } else {
      stage = container.isTerminated() ? 6 : container.started() ? 4 : 3;
    }
    return 8L * container.restartCount() + stage;
  }
}
