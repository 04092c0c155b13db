package dev.podrace.model.shim;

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
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A container engine that knows nothing of networks. A sandbox is a holder process. */
public interface SandboxEngine {
  /** Creates a sandbox that does not run yet. */
  SandboxId createSandbox(Pod pod, int attempt);

  /** Starts the holder process, which brings the network namespace into being. */
  void startSandbox(SandboxId sandbox);

  /** Kills the holder and the containers. Idempotent. */
  void stopSandbox(SandboxId sandbox);

  /** Removes the sandbox and its containers. Idempotent. */
  void removeSandbox(SandboxId sandbox);

  /** Lists the sandboxes of one pod, or of all. */
  List<SandboxInfo> listSandboxes(Optional<PodUid> pod);

  /** Inspects a sandbox, unless it is gone. It never shows an address. */
  Optional<SandboxStatus> inspectSandbox(SandboxId sandbox);

  /** Returns the path of the holder's namespace, or fails if the holder does not run. */
  String networkNamespace(SandboxId sandbox);

  /** See {@link ContainerRuntime#createContainer}. */
  ContainerId createContainer(SandboxId sandbox, Container container, int attempt);

  /** See {@link ContainerRuntime#startContainer}. */
  void startContainer(ContainerId container);

  /** See {@link ContainerRuntime#beginStopContainer}. */
  boolean beginStopContainer(ContainerId container, Duration gracePeriod);

  /** See {@link ContainerRuntime#runHook}. */
  Optional<HookResult> runHook(ContainerId container, HookType type, Optional<Duration> timeout);

  /** See {@link ContainerRuntime#updateContainerResources}. */
  void updateContainerResources(ContainerId container, Resources requests);

  /** See {@link ContainerRuntime#removeContainer}. */
  void removeContainer(ContainerId container);

  /** Lists the containers of one pod, or of all. */
  List<ContainerInfo> listContainers(Optional<PodUid> pod);

  /** Inspects a container, unless it is gone. */
  Optional<ContainerRecord> inspectContainer(ContainerId container);

  /** Sets what to call when a container has stopped. */
  void onContainerStopped(Runnable listener);

  /** See {@link ContainerRuntime#onHookEnded}. */
  void onHookEnded(Consumer<PodUid> listener);
}
