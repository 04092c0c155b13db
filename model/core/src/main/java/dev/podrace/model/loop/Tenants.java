package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.model.worker.ConfiguredPod;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the other pods hold of the node, as admission counts it. */
final class Tenants {
  /** {@code pod} is absent for one that runs and has not got its worker yet. */
  record Tenant(
      PodUid uid, PodName name, PodSource source, Resources requests, Optional<Pod> pod) {}

  private Tenants() {}

  /**
   * Returns the pods that this one would run beside. It goes by the workers, not by config: a
   * force-deleted pod holds on until it has stopped. A static pod waits for its old version to
   * stop, so that one is not in its way.
   */
  static List<Tenant> beside(KubeletParts kubelet, Pod pod) {
    List<PodUid> withWorker = kubelet.workers().uids();
    Stream<Tenant> held =
        withWorker.stream()
            .filter(kubelet.workers()::couldHaveRunningContainers)
            .flatMap(uid -> kubelet.workers().configOf(uid).stream())
            .map(ConfiguredPod::pod)
            // After a restart, a pod that ended long ago has a new worker, which starts nothing.
            .filter(
                other ->
                    !other.status().phase().isTerminal()
                        || kubelet.cache().get(other.uid()).mayBeRunning())
            .map(
                other ->
                    new Tenant(
                        other.uid(),
                        other.name(),
                        other.source(),
                        requestsOf(kubelet, other),
                        Optional.of(other)));
    // Just after a restart, some pods run that have not got their worker yet.
    Stream<Tenant> notYetAdopted =
        Lists.without(kubelet.cache().uids(), new HashSet<>(withWorker)::contains).stream()
            .map(kubelet.cache()::get)
            .filter(CachedStatus::mayBeRunning)
            .map(CachedStatus::status)
            .flatMap(
                runtime ->
                    runtime
                        .newestSandbox()
                        .map(SandboxStatus::info)
                        .map(
                            info ->
                                new Tenant(
                                    info.id().pod(),
                                    info.podName(),
                                    info.source(),
                                    info.requests().max(runtime.requestsInForce()),
                                    Optional.empty()))
                        .stream());
    return Stream.concat(held, notYetAdopted)
        .filter(
            other ->
                !other.uid().equals(pod.uid())
                    && !(pod.isStatic()
                        && other.source() == pod.source()
                        && other.name().equals(pod.name())))
        .toList();
  }

  static Resources total(List<Tenant> tenants) {
    return tenants.stream().map(Tenant::requests).reduce(Resources.NONE, Resources::plus);
  }

  /** A pod that shrinks holds the larger amount until the runtime has followed. */
  private static Resources requestsOf(KubeletParts kubelet, Pod pod) {
    Resources granted = pod.spec().requests();
    return pod.generation() > 1
        ? granted.max(kubelet.cache().get(pod.uid()).status().requestsInForce())
        : granted;
  }
}
