package dev.podrace.spec.fault;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Removed;
import java.util.List;
import java.util.Optional;

/**
 * Takes things away behind the kubelet's back, as an operator with {@code crictl} or a reboot does.
 */
public final class Removals {
  public static final String REBOOT = "the node reboots";

  private static final int KILLED = 137;

  private final ExploredNode node;
  private final ProcessHost engine;

  public Removals(ExploredNode node) {
    this.node = node;
    this.engine = node.engine.proxy();
  }

  void newestInstance(PodUid pod, String container) {
    Lists.last(engine.listContainers(Optional.of(pod)), each -> each.name().equals(container))
        .ifPresent(this::remove);
  }

  void deadContainers(PodUid pod) {
    Lists.without(
            engine.listContainers(Optional.of(pod)),
            each -> each.state() != ContainerInfo.State.EXITED)
        .forEach(this::remove);
  }

  /** A runtime does not remove a sandbox that it is still making, so this needs a container. */
  void wholePod(PodUid pod) {
    List<ContainerInfo> containers = engine.listContainers(Optional.of(pod));
    for (SandboxId sandbox : containers.stream().map(ContainerInfo::sandbox).distinct().toList()) {
      Lists.without(containers, each -> !each.sandbox().equals(sandbox)).forEach(this::remove);
      node.network.proxy().tearDownPod(sandbox, Optional.empty());
      node.readiness.proxy().clear(sandbox);
      engine.removeSandbox(sandbox);
      Removed known = node.removed.proxy().get();
      node.removed
          .proxy()
          .set(new Removed(Lists.plus(known.sandboxes(), sandbox), known.containers()));
    }
  }

  /**
   * Processes and mounts go. The runtime's records and the plug-in's leases are on disk, and stay.
   */
  void reboot() {
    for (Pod pod : node.pods) {
      pod.spec().allContainers().forEach(container -> engine.cutOff(pod.uid(), container.name()));
      node.debuggers.forEach(container -> engine.cutOff(pod.uid(), container.name()));
      engine.killSandbox(pod.uid());
      if (node.staged == null && !node.volumes.proxy().ensureUnmounted(pod.uid())) {
        node.volumes.proxy().settle(pod.uid());
      }
    }
    if (node.staged != null) {
      VolumeDriver driver = node.staged.driver.proxy();
      driver.listMounts().forEach(driver::unmount);
    }
    if (node.lanes.containsKey(NodeTrouble.SHUTDOWN)) {
      node.strains.proxy().setShuttingDown(false);
    }
    node.kubelet.restart();
  }

  private void remove(ContainerInfo container) {
    if (container.state() == ContainerInfo.State.RUNNING) {
      engine.exit(container.id().pod(), container.name(), KILLED);
    }
    ContainerRecord last = engine.inspectContainer(container.id()).orElseThrow();
    engine.removeContainer(container.id());
    Removed known = node.removed.proxy().get();
    node.removed.proxy().set(new Removed(known.sandboxes(), Lists.plus(known.containers(), last)));
  }
}
