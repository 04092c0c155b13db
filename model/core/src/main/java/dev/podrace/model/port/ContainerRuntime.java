package dev.podrace.model.port;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The runtime, in the shape of CRI v1. Every listing of one pod's objects is oldest first. */
public interface ContainerRuntime {
  /** Creates a sandbox and sets up its network. Success means that it is ready. Not idempotent. */
  SandboxId runPodSandbox(Pod pod, int attempt);

  /** Kills what is left in the sandbox and frees its address. Idempotent. */
  void stopPodSandbox(SandboxId sandbox);

  /** Removes a stopped sandbox with its containers. Idempotent. */
  void removePodSandbox(SandboxId sandbox);

  /** Lists the sandboxes of all pods. */
  List<SandboxInfo> listPodSandboxes();

  /** Lists the sandboxes of one pod. */
  List<SandboxInfo> listPodSandboxes(PodUid pod);

  /** Inspects a sandbox, unless it is gone. */
  Optional<SandboxStatus> podSandboxStatus(SandboxId sandbox);

  /** Creates a container in a ready sandbox. Not idempotent. */
  ContainerId createContainer(SandboxId sandbox, Container container, int attempt);

  /** Starts a container that has been created. */
  void startContainer(ContainerId container);

  /**
   * Sends a running container its stop signal, and has it killed when the grace period ends.
   * Returns at once. A repeated call can only shorten the period.
   *
   * @return whether this call began the stop
   */
  boolean beginStopContainer(ContainerId container, Duration gracePeriod);

  /**
   * Begins a container's hook, unless that has been done, and returns at once: with the result, if
   * the hook has ended. It runs once for each container. A repeated call can only shorten the
   * timeout.
   */
  Optional<HookResult> runHook(ContainerId container, HookType type, Optional<Duration> timeout);

  /**
   * Changes a running container's requests. It is asked only of a runtime whose records show them.
   */
  default void updateContainerResources(ContainerId container, Resources requests) {
    throw new PortException("this runtime cannot resize a container");
  }

  /** Removes a container, by force if it runs. Idempotent. */
  void removeContainer(ContainerId container);

  /** Lists the containers of all pods. */
  List<ContainerInfo> listContainers();

  /** Lists the containers of one pod. */
  List<ContainerInfo> listContainers(PodUid pod);

  /** Inspects a container, unless it is gone. */
  Optional<ContainerRecord> containerStatus(ContainerId container);

  /** Sets what to call when a container has stopped. It saves waiting for the next relist. */
  void onContainerStopped(Runnable listener);

  /** Sets what to call when a hook of one of a pod's containers has ended. */
  void onHookEnded(Consumer<PodUid> listener);
}
