package dev.podrace.cri;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Map;
import java.util.Optional;

/** The labels and annotations by which a node knows its own sandboxes and containers again. */
record Marks(String nodeName) {
  static final String POD_UID = "io.kubernetes.pod.uid";
  static final String SOURCE = "podrace.dev/source";
  static final String MILLI_CPU = "podrace.dev/milli-cpu";
  static final String MEMORY = "podrace.dev/memory";
  static final String HOST_NETWORK = "podrace.dev/host-network";
  static final String SANDBOX = "podrace.dev/sandbox";
  static final String IMAGE = "podrace.dev/image";
  private static final String NODE = "podrace.dev/node";

  Map<String, String> labels(Pod pod) {
    return Map.of(
        NODE,
        nodeName,
        POD_UID,
        pod.getMetadata().getUid(),
        "io.kubernetes.pod.namespace",
        pod.getMetadata().getNamespace(),
        "io.kubernetes.pod.name",
        pod.getMetadata().getName());
  }

  Map<String, String> selector(Optional<PodUid> pod) {
    return pod.map(uid -> Map.of(NODE, nodeName, POD_UID, uid.value()))
        .orElse(Map.of(NODE, nodeName));
  }

  /** Asked of all that is listed: whatever gets through may be killed as an orphan. */
  boolean selects(Optional<PodUid> pod, Map<String, String> labels) {
    return labels.entrySet().containsAll(selector(pod).entrySet());
  }

  /** Returns the id as the runtime knows it, without the runtime's name that the API wants. */
  static String bare(ContainerId id) {
    return id.value().substring(id.value().lastIndexOf('/') + 1);
  }
}
