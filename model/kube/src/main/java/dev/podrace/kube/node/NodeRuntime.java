package dev.podrace.kube.node;

import dev.podrace.model.Kubelet;
import dev.podrace.model.pod.PodUid;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A node's container runtime: the kubelet's ports, and what the model has no values for. */
public interface NodeRuntime {
  /** Finds the whole of a pod that is in the node's config. The caller must not change it. */
  @FunctionalInterface
  interface Pods {
    Optional<Pod> find(PodUid uid);
  }

  /** What the runtime last said of one instance of a container. Unknown texts are empty. */
  record Instance(
      String id,
      String image,
      String imageId,
      Optional<Instant> startedAt,
      Optional<Instant> finishedAt,
      String reason,
      String message) {}

  /** Gives the kubelet this runtime's ports. It is called once. */
  void plugInto(Kubelet.Builder kubelet, Pods pods);

  /** Returns what the pod needs that this runtime cannot give. */
  Optional<String> unsupported(Pod pod);

  /** Returns a container's instances that have been inspected, oldest first, without waiting. */
  List<Instance> instances(PodUid pod, String container);

  /**
   * Returns the name and version, as in {@code containerd://1.6.20}. It may fail as a port does.
   */
  String version();

  /** Returns why no pod could start now, if that is so. */
  Optional<String> trouble();
}
