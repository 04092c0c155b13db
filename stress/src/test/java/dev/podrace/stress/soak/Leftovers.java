package dev.podrace.stress.soak;

import dev.podrace.model.Kubelet;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.pod.Pod;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Names what is still there, by kind. A kind of which there is nothing is left out. */
final class Leftovers {
  private Leftovers() {}

  static Map<String, Collection<?>> on(Machine machine, Kubelet kubelet) {
    KubeletParts parts = partsOf(kubelet);
    Map<String, Collection<?>> left = new TreeMap<>();
    left.put("API objects", machine.api.listPods().stream().map(Pod::uid).toList());
    left.put("sandboxes", machine.engine.listSandboxes(Optional.empty()));
    left.put("containers", machine.engine.listContainers(Optional.empty()));
    left.put("addresses", machine.plugin.snapshot().held().keySet());
    left.put("mounts", machine.volumes.podsWithMounts());
    left.put("readiness flags", machine.readiness().snapshot().keySet());
    left.put("workers", parts.workers().uids());
    left.put("statuses", parts.statuses().snapshot().keySet());
    left.put("cache entries", parts.cache().uids());
    left.put("back-offs", parts.backOffs().snapshot().keySet());
    left.put("probe results", parts.probeResults().snapshot().keySet());
    left.put("static pod slots", parts.slots().snapshot().keySet());
    left.values().removeIf(Collection::isEmpty);
    return left;
  }

  static List<String> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("podrace-"))
        .toList();
  }

  /** The parts are no one's business but a test's, so the kubelet does not export them. */
  private static KubeletParts partsOf(Kubelet kubelet) {
    try {
      Method parts = Kubelet.class.getDeclaredMethod("parts");
      parts.setAccessible(true);
      return (KubeletParts) parts.invoke(kubelet);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
