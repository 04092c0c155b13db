package dev.podrace.model.shim;

import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The runtime port over an engine and a plug-in. All its state is in the readiness tracker. */
public final class ShimRuntime implements ContainerRuntime {
  private final SandboxEngine engine;
  private final NetworkPlugin plugin;
  private final NetworkReadiness readiness;

  /** The tracker lives and dies with the kubelet. */
  public ShimRuntime(SandboxEngine engine, NetworkPlugin plugin, NetworkReadiness readiness) {
    this.engine = engine;
    this.plugin = plugin;
    this.readiness = readiness;
  }

  /** A sandbox that fails stays listed, so that a tear-down that fails too is still owed. */
  @Override
  public SandboxId runPodSandbox(Pod pod, int attempt) {
    SandboxId sandbox = engine.createSandbox(pod, attempt);
    if (pod.spec().hostNetwork()) {
      engine.startSandbox(sandbox);
      return sandbox;
    }
    // Before the start, so that whoever sees the holder run also sees the flag.
    readiness.set(sandbox, false);
    engine.startSandbox(sandbox);
    try {
      plugin.setUpPod(sandbox, engine.networkNamespace(sandbox));
    } catch (PortException failure) {
      try {
        stopPodSandbox(sandbox);
      } catch (PortException e) {
        // The next sync stops it again; the first failure is the one to report.
      }
      throw failure;
    }
    readiness.set(sandbox, true);
    return sandbox;
  }

  @Override
  public void stopPodSandbox(SandboxId sandbox) {
    if (engine.inspectSandbox(sandbox).filter(status -> !status.hostNetwork()).isPresent()) {
      readiness.set(sandbox, false);
      plugin.tearDownPod(sandbox, attempt(() -> engine.networkNamespace(sandbox)));
    }
    engine.stopSandbox(sandbox);
    // Not at its removal alone, which someone else may do.
    readiness.clear(sandbox);
  }

  @Override
  public void removePodSandbox(SandboxId sandbox) {
    readiness.clear(sandbox);
    engine.removeSandbox(sandbox);
  }

  @Override
  public List<SandboxInfo> listPodSandboxes() {
    return engine.listSandboxes(Optional.empty());
  }

  @Override
  public List<SandboxInfo> listPodSandboxes(PodUid pod) {
    return engine.listSandboxes(Optional.of(pod));
  }

  /** An address that cannot be read is left out: the containers' states must still get through. */
  @Override
  public Optional<SandboxStatus> podSandboxStatus(SandboxId sandbox) {
    Optional<SandboxStatus> status = engine.inspectSandbox(sandbox);
    if (status.filter(SandboxStatus::lacksAddress).isEmpty()
        || readiness.isKnownNotReady(sandbox)) {
      return status;
    }
    Optional<String> ip = attempt(() -> plugin.podIp(sandbox, engine.networkNamespace(sandbox)));
    return Optional.of(new SandboxStatus(status.orElseThrow().info(), false, ip));
  }

  @Override
  public ContainerId createContainer(SandboxId sandbox, Container container, int attempt) {
    return engine.createContainer(sandbox, container, attempt);
  }

  @Override
  public void startContainer(ContainerId container) {
    engine.startContainer(container);
  }

  @Override
  public boolean beginStopContainer(ContainerId container, Duration gracePeriod) {
    return engine.beginStopContainer(container, gracePeriod);
  }

  @Override
  public Optional<HookResult> runHook(
      ContainerId container, HookType type, Optional<Duration> timeout) {
    return engine.runHook(container, type, timeout);
  }

  @Override
  public void updateContainerResources(ContainerId container, Resources requests) {
    engine.updateContainerResources(container, requests);
  }

  @Override
  public void removeContainer(ContainerId container) {
    engine.removeContainer(container);
  }

  @Override
  public List<ContainerInfo> listContainers() {
    return engine.listContainers(Optional.empty());
  }

  @Override
  public List<ContainerInfo> listContainers(PodUid pod) {
    return engine.listContainers(Optional.of(pod));
  }

  @Override
  public Optional<ContainerRecord> containerStatus(ContainerId container) {
    return engine.inspectContainer(container);
  }

  @Override
  public void onContainerStopped(Runnable listener) {
    engine.onContainerStopped(listener);
  }

  @Override
  public void onHookEnded(Consumer<PodUid> listener) {
    engine.onHookEnded(listener);
  }

  private static Optional<String> attempt(Supplier<String> lookUp) {
    try {
      return Optional.of(lookUp.get());
    } catch (PortException e) {
      return Optional.empty();
    }
  }
}
