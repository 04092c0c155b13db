package dev.podrace.spec.fault;

import dev.podrace.explorer.Allowance;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Words;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a disturbance can do to one container. */
record ContainerTarget(ExploredNode node, Pod pod, Container container) {
  /** Returns the disturbance by which this happens to any container that matches. */
  static Disturbance.Source inContainers(
      String what, Predicate<ContainerTarget> which, Consumer<ContainerTarget> action) {
    return (node, limit) ->
        allOf(node).filter(which).forEach(target -> target.add(what, action, limit));
  }

  static void failingProbes(ExploredNode node, Allowance limit) {
    allOf(node)
        .forEach(
            target ->
                target
                    .container
                    .probes()
                    .keySet()
                    .forEach(
                        type ->
                            target.add(
                                "fail " + Words.of(type), same -> target.failProbe(type), limit)));
  }

  static Stream<ContainerTarget> allOf(ExploredNode node) {
    return node.pods.stream()
        .flatMap(
            pod ->
                pod.spec().allContainers().stream()
                    .map(each -> new ContainerTarget(node, pod, each)));
  }

  /** An ordinary init container exits with 0 by itself, whatever it is told. */
  boolean isLongRunning() {
    return !pod.spec().isOrdinaryInit(container);
  }

  void exit(int code) {
    engine().exit(pod.uid(), container.name(), code);
  }

  void runOutOfMemory(int code) {
    engine().runOutOfMemory(pod.uid(), container.name(), code);
  }

  void endHook(HookRun.Fate fate) {
    engine().endHook(pod.uid(), container.name(), fate);
  }

  void setProbeResult(ProbeType type, boolean passes) {
    engine().setProbeResult(pod.uid(), container.name(), type, passes);
  }

  /** This shows only once the signal has come, so any other moment would add states and no runs. */
  void ignoreStopSignal() {
    onceSignalled(() -> engine().ignoreStopSignal(pod.uid(), container.name()));
  }

  void onceSignalled(Runnable action) {
    if (engine().stopPeriod(pod.uid(), container.name()).isPresent()) {
      action.run();
    }
  }

  /** Only at the start: an image that goes between the look-up and its use is another matter. */
  void lackImage(ImageHost.Whereabouts whereabouts) {
    if (engine().listSandboxes(Optional.of(pod.uid())).isEmpty()
        && node.removed.proxy().get().sandboxes().stream()
            .noneMatch(sandbox -> sandbox.pod().equals(pod.uid()))) {
      node.images.proxy().place(container.image(), whereabouts);
    }
  }

  /** It shows only while that probe is run, so any other moment would add states and no runs. */
  private void failProbe(ProbeType type) {
    if (node.statuses
        .proxy()
        .probeTarget(pod.uid(), container.name())
        .filter(target -> target.isDue(type))
        .isPresent()) {
      setProbeResult(type, false);
    }
  }

  private void add(String what, Consumer<ContainerTarget> action, Allowance limit) {
    node.disturbance(
        Cast.MACHINE,
        pod.uid() + "/" + container.name() + ": " + what,
        () -> action.accept(this),
        limit);
  }

  private ProcessHost engine() {
    return node.engine.proxy();
  }
}
