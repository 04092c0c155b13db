package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.EndOfStep.Then;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.SyncActions;
import dev.podrace.model.worker.SyncActions.Start;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Carries out a sync's actions once its kills are done. A deletion does not cut it short. */
record RuntimeSync(Pod pod, SyncActions actions, Then then) implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    ContainerRuntime runtime = kubelet.runtime();
    try {
      actions.sandboxesToStop().forEach(runtime::stopPodSandbox);
    } catch (PortException e) {
      kubelet.event(pod, Reason.FAILED_KILL_POD, e.getMessage());
      return new EndOfStep(pod.uid(), Then.RETRY_LATER);
    }
    try {
      actions.containersToRemove().forEach(runtime::removeContainer);
      actions.sandboxesToRemove().forEach(runtime::removePodSandbox);
    } catch (PortException e) {
      // What is dead does no harm, and the next sync that does anything tries again.
    }
    List<Start> starts = actions.containersToStart();
    if (actions.newSandboxAttempt().isPresent()) {
      return new CreateSandbox(pod, actions.newSandboxAttempt().get(), starts, then);
    }
    return new StartContainers(pod, actions.sandbox().orElseThrow(), starts, then);
  }

  private record CreateSandbox(Pod pod, int attempt, List<Start> starts, Then then)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      try {
        return new StartContainers(
            pod, kubelet.runtime().runPodSandbox(pod, attempt), starts, then);
      } catch (PortException e) {
        return new SandboxFailed(pod, e.getMessage());
      }
    }
  }

  private record SandboxFailed(Pod pod, String error) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      // Requested, not begun: this worker has been too busy to act on a deletion.
      if (!kubelet.workers().isPodTerminationRequested(pod.uid())) {
        kubelet.event(pod, Reason.FAILED_CREATE_POD_SANDBOX, error);
        // The failed sandbox's own events would bring the worker back at once, again and again.
        kubelet.backOffs().setSandboxWaiting(pod.uid(), true);
        kubelet.wakeups().wakeWithin(Periods.RETRY, new Timeouts.SandboxRetry(pod.uid()));
      }
      return new EndOfStep(pod.uid(), Then.WAIT_FOR_EVENTS);
    }
  }

  /** One container that cannot start does not hold up the others. */
  private record StartContainers(Pod pod, SandboxId sandbox, List<Start> starts, Then then)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      if (starts.isEmpty()) {
        return new EndOfStep(pod.uid(), then);
      }
      Start start = starts.get(0);
      if (start.replaces().isPresent()) {
        Optional<Duration> wait =
            kubelet.backOffs().countExit(start.name(), start.replaces().get());
        if (wait.isPresent()) {
          kubelet.event(
              pod,
              start.name(),
              Reason.BACK_OFF,
              "Back-off restarting failed container " + start.name());
          kubelet
              .wakeups()
              .wakeWithin(wait.get(), new Timeouts.BackOffEnd(pod.uid(), start.name()));
          return rest(Then.STEP_AGAIN); // To report CrashLoopBackOff.
        }
        if (kubelet.backOffs().waitingContainers(pod.uid()).contains(start.name())) {
          return rest(then);
        }
        kubelet
            .wakeups()
            .armTimer(Periods.BACK_OFF_RESET, new Timeouts.BackOffReset(pod.uid(), start.name()));
      }
      return rest(createAndStart(kubelet, start) ? then : Then.RETRY_LATER);
    }

    private boolean createAndStart(KubeletParts kubelet, Start start) {
      String name = start.name();
      Container container = pod.spec().container(name).orElseThrow();
      try {
        ContainerId id = kubelet.runtime().createContainer(sandbox, container, start.attempt());
        kubelet.event(pod, name, Reason.CREATED, "Created container " + name);
        kubelet.runtime().startContainer(id);
        kubelet.event(pod, name, Reason.STARTED, "Started container " + name);
        return true;
      } catch (PortException e) {
        kubelet.event(pod, name, Reason.FAILED, e.getMessage());
        return false;
      }
    }

    /** A step that follows at once serves as the retry too. */
    private Stage<KubeletParts> rest(Then wanted) {
      return new StartContainers(
          pod, sandbox, Lists.rest(starts), Collections.max(List.of(then, wanted)));
    }
  }
}
