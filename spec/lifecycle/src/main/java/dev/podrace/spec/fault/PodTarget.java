package dev.podrace.spec.fault;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.memory.ApiHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What a disturbance can do to one pod. Whatever does not apply at that moment changes nothing. */
record PodTarget(ExploredNode node, Pod pod) {
  /** Returns the disturbance by which a user does this to any pod that matches. */
  static Disturbance.Source byUser(String verb, Predicate<Pod> pods, Consumer<PodTarget> action) {
    return each(Cast.USER, verb, pods, action);
  }

  static Disturbance.Source each(
      String lane, String verb, Predicate<Pod> pods, Consumer<PodTarget> action) {
    return (node, limit) ->
        node.pods.stream()
            .filter(pods)
            .forEach(
                pod ->
                    node.disturbance(
                        lane,
                        verb + " " + pod.uid(),
                        () -> action.accept(new PodTarget(node, pod)),
                        limit));
  }

  static boolean isInApi(Pod pod) {
    return !pod.isStatic();
  }

  /** A pod that has no node has nothing to stop. */
  void delete() {
    boolean unbound = Scheduling.isScheduled(node, pod) && onNode().isEmpty();
    delete(pod.uid(), unbound ? Duration.ZERO : pod.spec().terminationGracePeriod());
  }

  void forceDelete() {
    delete(pod.uid(), Duration.ZERO);
  }

  void hurryDeletion() {
    inApi().filter(Pod::isDeleting).ifPresent(now -> delete(pod.uid(), Duration.ofSeconds(1)));
  }

  void deleteMirror() {
    inApi().ifPresent(mirror -> delete(mirror.uid(), pod.spec().terminationGracePeriod()));
  }

  void replaceByNamesake() {
    if (inApi().isPresent()) {
      forceDelete();
      api().createPod(pod.manifest());
    }
  }

  void flipGates() {
    onNode()
        .ifPresent(
            now ->
                pod.spec()
                    .readinessGates()
                    .forEach(
                        gate ->
                            api()
                                .patchCondition(
                                    now.name(),
                                    now.uid(),
                                    new PodCondition(gate, !now.status().isTrue(gate), ""))));
  }

  void removeFinalizers() {
    inApi()
        .filter(Pod::isDeleting)
        .ifPresent(
            now ->
                now.manifest()
                    .finalizers()
                    .forEach(each -> api().removeFinalizer(now.name(), now.uid(), each)));
  }

  void edit(UnaryOperator<PodSpec> change) {
    inApi().ifPresent(now -> api().updateSpec(now.name(), now.uid(), change.apply(now.spec())));
  }

  void updateImages() {
    edit(spec -> spec.mapContainers(old -> old.withImage("example/newer")));
  }

  void writeManifest() {
    node.manifests.proxy().write(pod.manifest());
  }

  /** Only the version before it in the scenario is edited into this one. */
  void editManifest() {
    Lists.last(node.pods.subList(0, node.pods.indexOf(pod)), each -> each.name().equals(pod.name()))
        .filter(previous -> node.manifests.proxy().listPods().contains(previous))
        .ifPresent(previous -> writeManifest());
  }

  void removeManifest() {
    if (node.manifests.proxy().listPods().contains(pod)) {
      node.manifests.proxy().remove(pod.name());
    }
  }

  void killSandbox() {
    node.engine.proxy().killSandbox(pod.uid());
  }

  void mark(PodCondition condition) {
    api().patchCondition(pod.name(), pod.uid(), condition);
  }

  /** Strains the node through a pod that runs. */
  void strain(BiConsumer<NodeStrains, PodUid> how) {
    if (runs()) {
      how.accept(node.strains.proxy(), pod.uid());
    }
  }

  void preempt() {
    if (node.workers.proxy().configOf(pod.uid()).isPresent()
        && !node.workers.proxy().isPodTerminationRequested(pod.uid())) {
      node.parts().kill(pod, Kill.PREEMPTION);
    }
  }

  void addDebugger(Container debugger) {
    if (runs() && inApi().filter(now -> !now.isDeleting()).isPresent()) {
      edit(spec -> spec.withEphemeralContainers(List.of(debugger)));
    }
  }

  void resize(int numerator, int denominator) {
    if (runs() && inApi().filter(now -> !now.isDeleting()).isPresent()) {
      edit(
          spec ->
              spec.withContainers(
                  spec.containers().stream()
                      .map(
                          each ->
                              each.withRequests(
                                  new Resources(
                                      each.requests().milliCpu() * numerator / denominator,
                                      each.requests().memoryBytes() * numerator / denominator)))
                      .toList()));
    }
  }

  /** Returns the object, if it has been bound. */
  Optional<Pod> onNode() {
    return inApi().filter(now -> !Scheduling.isWaiting(node, now));
  }

  private boolean runs() {
    return node.engine.proxy().listContainers(Optional.of(pod.uid())).stream()
        .anyMatch(each -> each.state() == ContainerInfo.State.RUNNING);
  }

  Optional<Pod> inApi() {
    return api().getPod(pod.name()).filter(now -> Facts.runtimeUid(now).equals(pod.uid()));
  }

  private void delete(PodUid uid, Duration grace) {
    try {
      api().deletePod(pod.name(), uid, grace);
    } catch (PortException e) {
      // It is gone already. A disturbance that changes nothing does not happen.
    }
  }

  private ApiHost api() {
    return node.api.proxy();
  }
}
