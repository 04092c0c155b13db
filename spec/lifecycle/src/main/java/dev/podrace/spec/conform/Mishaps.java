package dev.podrace.spec.conform;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.StartError;
import dev.podrace.spec.node.ExploredNode;
import java.util.List;
import java.util.stream.Stream;

/**
 * What may have gone wrong on the node. A failure that only delays a status is left out, and so is
 * one that leaves a mark which the recording does not have.
 */
final class Mishaps {
  static final String RESTART = "the kubelet restarts";

  private static final List<StartError> IMAGE_ERRORS =
      List.of(StartError.IMAGE_NEVER_PULL, StartError.IMAGE_PULL, StartError.IMAGE_PULL_BACK_OFF);

  private final PortException failure = new PortException("the call failed");
  private final ExploredNode node;
  private final Pod pod;
  private final List<ContainerStatus> shown;

  private Mishaps(ExploredNode node, List<Version> versions) {
    this.node = node;
    this.pod = node.pods.get(0);
    this.shown =
        versions.stream()
            .flatMap(version -> version.status().allContainerStatuses().stream())
            .toList();
  }

  static void addTo(ExploredNode node, List<Version> versions) {
    Mishaps mishaps = new Mishaps(node, versions);
    mishaps.addForPod();
    mishaps.addStartErrors(versions.stream().anyMatch(Mishaps::hasOvertaken));
    mishaps.pod.spec().allContainers().forEach(mishaps::addFor);
  }

  static boolean lacksImage(ContainerStatus container) {
    return IMAGE_ERRORS.stream().anyMatch(error -> waitsFor(container, error));
  }

  private void addForPod() {
    node.model.fault("network set-up fails", node.network.calls("setUpPod"), failure);
    node.model.fault("network teardown fails", node.network.calls("tearDownPod"), failure);
    node.model.disturbance("the sandbox dies", () -> node.engine.proxy().killSandbox(pod.uid()));
    node.model.disturbance(RESTART, node.kubelet::restart);
    if (pod.isStatic()) {
      node.model.disturbance(
          "the manifest is put back", () -> node.manifests.proxy().write(pod.manifest()));
    }
  }

  private void addStartErrors(boolean overtaken) {
    if (shows(StartError.IMAGE_INSPECT)) {
      node.model.fault("an image cannot be inspected", node.images.calls("isPresent"), failure);
    }
    if (shows(StartError.CREATE_CONTAINER) || overtaken) {
      node.model.fault(
          "a container cannot be created", node.engine.calls("createContainer"), failure);
    }
    if (shows(StartError.RUN_CONTAINER)) {
      node.model.fault(
          "a container cannot be started", node.engine.calls("startContainer"), failure);
      node.model
          .fault("a container fails as it starts", node.engine.calls("startContainer"), failure)
          .takesEffect();
    }
  }

  private void addFor(Container container) {
    String name = container.name();
    ProcessHost engine = node.engine.proxy();
    List<ContainerStatus> own = Lists.without(shown, each -> !each.name().equals(name));
    if (own.stream().anyMatch(Mishaps::wasLost)) {
      node.model.disturbance(
          "container " + name + " is removed from the runtime",
          () ->
              Steering.running(node, name)
                  .map(ContainerInfo::id)
                  .ifPresent(engine::removeContainer));
    }
    if (own.stream().anyMatch(Mishaps::lacksImage)) {
      node.model.disturbance(
          "the image of container " + name + " is missing",
          () -> node.images.proxy().place(container.image(), ImageHost.Whereabouts.NOWHERE));
    }
    if (container.has(HookType.POST_START)) {
      node.model.disturbance(
          "a hook of container " + name + " fails",
          () -> engine.endHook(pod.uid(), name, HookRun.Fate.FAILS));
    }
  }

  private boolean shows(StartError error) {
    return shown.stream().anyMatch(container -> waitsFor(container, error));
  }

  /** A terminating pod's status gives no start errors, but a later container may be ahead. */
  private static boolean hasOvertaken(Version version) {
    return version.status().containerStatuses().stream()
                .map(app -> app.isRunning() || (app.isTerminated() && !wasLost(app)))
                .distinct()
                .count()
            > 1
        && version.deleting();
  }

  private static boolean waitsFor(ContainerStatus container, StartError error) {
    return container.state().equals(new ContainerState.Waiting(error.apiName()));
  }

  private static boolean wasLost(ContainerStatus container) {
    return Stream.concat(Stream.of(container.state()), container.lastState().stream())
        .anyMatch(
            state ->
                state instanceof ContainerState.Terminated exit
                    && exit.reason().equals("ContainerStatusUnknown"));
  }
}
