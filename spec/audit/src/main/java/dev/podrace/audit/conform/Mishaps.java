package dev.podrace.audit.conform;

import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.StartError;
import dev.podrace.spec.fault.Removals;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * What may have gone wrong on the node. A failure that only delays a status is left out, and so is
 * one that leaves a mark which the recording does not have.
 *
 * <p>A fault is a failed network set-up or teardown, a dead sandbox, a missing image, a container
 * that cannot be created or started or is removed from the runtime, a failed postStart hook, a
 * static pod's manifest that is put back or edited, a reboot, an eviction, a preemption, a
 * shutdown, a refusal, or a status that is written late. A pod is evicted without DisruptionTarget
 * only if it has a storage limit.
 */
final class Mishaps {
  static final String RESTART = "the kubelet restarts";

  private static final List<StartError> IMAGE_ERRORS =
      List.of(StartError.IMAGE_NEVER_PULL, StartError.IMAGE_PULL, StartError.IMAGE_PULL_BACK_OFF);

  private final PortException failure = new PortException("the call failed");
  private final ExploredNode node;
  private final Pod pod;
  private final List<Version> versions;
  private final List<ContainerStatus> shown;

  private Mishaps(ExploredNode node, List<Version> versions) {
    this.node = node;
    this.versions = versions;
    this.pod = node.pods.get(0);
    this.shown =
        versions.stream()
            .flatMap(version -> version.status().allContainerStatuses().stream())
            .toList();
  }

  static void addTo(ExploredNode node, List<Version> versions, Cursor cursor) {
    Mishaps mishaps = new Mishaps(node, versions);
    mishaps.addForPod();
    mishaps.addReboot(cursor);
    boolean overtaken = versions.stream().anyMatch(Mishaps::hasOvertaken);
    Steering.containers(node).forEach(container -> mishaps.addFor(container, overtaken));
  }

  static boolean lacksImage(ContainerStatus container) {
    return IMAGE_ERRORS.stream().anyMatch(error -> waitsFor(container, error));
  }

  private void addForPod() {
    node.model.fault("network set-up fails", Calls.to(NetworkPlugin::setUpPod), failure);
    node.model.fault("network teardown fails", Calls.to(NetworkPlugin::tearDownPod), failure);
    node.model.disturbance("the sandbox dies", () -> node.engine.proxy().killSandbox(pod.uid()));
    node.model.disturbance(RESTART, node.kubelet::restart);
    if (shows(shown, StartError.IMAGE_INSPECT)) {
      node.model.fault("an image cannot be inspected", Calls.to(Images::isPresent), failure);
    }
    if (pod.isStatic()) {
      node.model.disturbance(
          "the manifest is put back", () -> node.manifests.proxy().write(pod.manifest()));
    }
    for (Pod next : Lists.rest(node.pods)) {
      node.model.disturbance(
          "the manifest is edited", () -> node.manifests.proxy().write(next.manifest()));
    }
  }

  /**
   * It is a dead sandbox and a restart at once, and leaves a pod that has run without its address.
   */
  private void addReboot(Cursor cursor) {
    if (versions.stream().map(Version::status).noneMatch(Mishaps::looksRebooted)) {
      return;
    }
    ProcessHost engine = node.engine.proxy();
    node.model.disturbance(
        Removals.REBOOT,
        () -> {
          Version next = versions.get(Math.min(cursor.position(), versions.size() - 1));
          if (looksRebooted(next.status())) {
            for (Container container : pod.spec().allContainers()) {
              Steering.running(node, container.name())
                  .flatMap(instance -> Steering.exitCode(instance, next))
                  .ifPresent(code -> engine.exit(pod.uid(), container.name(), code));
            }
            engine.killSandbox(pod.uid());
            node.kubelet.restart();
          }
        });
  }

  private static boolean looksRebooted(PodStatus status) {
    return status.podIp().isEmpty()
        && !status.phase().isTerminal()
        && status.allContainerStatuses().stream()
            .anyMatch(each -> each.isTerminated() && !each.hasSucceeded());
  }

  private void addFor(Container container, boolean overtaken) {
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
    List<String> images =
        Stream.concat(
                Stream.of(container.image()),
                versions.stream().flatMap(each -> Stream.ofNullable(each.images().get(name))))
            .distinct()
            .toList();
    // A container that is not to be restarted does not say that its new image is missing.
    for (String image : own.stream().anyMatch(Mishaps::lacksImage) ? images : Lists.rest(images)) {
      node.model.disturbance(
          "the image "
              + (images.size() > 1 ? image + " " : "")
              + "of container "
              + name
              + " is missing",
          () -> node.images.proxy().place(image, ImageHost.Whereabouts.NOWHERE));
    }
    if (shows(own, StartError.CREATE_CONTAINER) || overtaken) {
      BooleanSupplier broken = lasting("container " + name + " cannot be created");
      node.seams.replace(
          ContainerRuntime::createContainer,
          (runtime, sandbox, wanted, attempt) -> {
            if (wanted.name().equals(name) && broken.getAsBoolean()) {
              throw failure;
            }
            return runtime.createContainer(sandbox, wanted, attempt);
          });
    }
    if (shows(own, StartError.RUN_CONTAINER)) {
      // The instance must run for a moment, so that it can exit with the runtime's code.
      BooleanSupplier broken = lasting("container " + name + " fails as it starts");
      node.seams.replaceVoid(
          ContainerRuntime::startContainer,
          (runtime, id) -> {
            runtime.startContainer(id);
            if (broken.getAsBoolean()
                && Steering.running(node, name).filter(each -> each.id().equals(id)).isPresent()) {
              throw failure;
            }
          });
    }
    if (container.has(HookType.POST_START)) {
      node.model.disturbance(
          "a hook of container " + name + " fails",
          () -> engine.endHook(pod.uid(), name, HookRun.Fate.FAILS));
    }
  }

  /** Adds a fault that lasts for any time, as a mistake in a spec does, and counts once. */
  private BooleanSupplier lasting(String what) {
    Register<Boolean> broken = node.model.register(what, false).proxy();
    node.model.disturbance(what, () -> broken.set(true));
    node.model.actor("no longer: " + what, () -> broken.set(false)).periodic().atomic();
    return broken::get;
  }

  private static boolean shows(List<ContainerStatus> statuses, StartError error) {
    return statuses.stream().anyMatch(container -> waitsFor(container, error));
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
        .anyMatch(Mishaps::isLoss);
  }

  static boolean isLoss(ContainerState state) {
    return state instanceof ContainerState.Terminated exit
        && exit.reason().equals("ContainerStatusUnknown");
  }
}
