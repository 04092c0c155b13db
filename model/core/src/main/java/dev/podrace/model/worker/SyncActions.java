package dev.podrace.model.worker;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import java.util.List;
import java.util.Optional;

/**
 * What one sync does to the runtime, in this order.
 *
 * @param awaitedHook the container whose postStart hook must end first
 * @param newSandboxAttempt present if a sandbox is to be created
 * @param sandbox where the containers start, unless in a new sandbox
 */
public record SyncActions(
    Optional<ContainerInfo> awaitedHook,
    List<ContainerInfo> containersToKill,
    List<SandboxId> sandboxesToStop,
    List<ContainerId> containersToRemove,
    List<SandboxId> sandboxesToRemove,
    Optional<Integer> newSandboxAttempt,
    Optional<SandboxId> sandbox,
    List<Start> containersToStart) {
  /** Nothing to do. */
  public static final SyncActions NONE =
      new SyncActions(
          Optional.empty(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          Optional.empty(),
          Optional.empty(),
          List.of());

  /** A container to create and start. It is subject to back-off if it replaces one that ran. */
  public record Start(String name, int attempt, Optional<ContainerId> replaces) {}

  /** Copies the lists. */
  public SyncActions {
    containersToKill = List.copyOf(containersToKill);
    sandboxesToStop = List.copyOf(sandboxesToStop);
    containersToRemove = List.copyOf(containersToRemove);
    sandboxesToRemove = List.copyOf(sandboxesToRemove);
    containersToStart = List.copyOf(containersToStart);
  }

  /** Returns what is left of a sync that has just started a container with a postStart hook. */
  public static SyncActions afterHookOf(ContainerInfo started, List<Start> rest) {
    return new SyncActions(
        Optional.of(started),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        Optional.empty(),
        Optional.of(started.sandbox()),
        rest);
  }

  /** Returns a copy that kills the container whose hook was awaited. */
  public SyncActions afterFailedHook() {
    return new SyncActions(
        Optional.empty(),
        awaitedHook.stream().toList(),
        sandboxesToStop,
        containersToRemove,
        sandboxesToRemove,
        newSandboxAttempt,
        sandbox,
        containersToStart);
  }
}
