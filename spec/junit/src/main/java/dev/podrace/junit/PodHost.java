package dev.podrace.junit;

import dev.podrace.model.Kubelet;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Where the pods of a {@link PodControl} run: on an embedded kubelet, or in an embedded cluster.
 */
interface PodHost {
  /** Waits until nothing is left to do, and returns the server's pods from after that. */
  List<Pod> settle();

  List<Pod> serversPods();

  /** Returns the pod's latest version, unless it is gone or has been replaced. */
  Optional<Pod> reread(Pod pod);

  boolean hosts(Pod pod);

  String whyNotHosted(Pod pod);

  Kubelet kubeletOf(Pod pod);

  KubernetesClient client();

  void tick(Duration time);

  Duration elapsed();

  boolean clockRuns();

  default void shutDownNodeOf(Pod pod) {
    kubeletOf(pod).strains().setShuttingDown(true);
  }

  /** Says whether the server has the Eviction API, which the mock has not. */
  default boolean servesEvictions() {
    return false;
  }
}
