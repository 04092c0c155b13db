package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.EndOfStep.Then;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.SyncActions;
import dev.podrace.model.worker.SyncActions.Start;
import java.util.List;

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
    if (!actions.sandboxesToStop().isEmpty() && hasUnreportedAddress(kubelet)) {
      return new EndOfStep(pod.uid(), Then.STEP_AGAIN);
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

  /** A relist may have seen one since the last report, and forgets it with the sandbox. */
  private boolean hasUnreportedAddress(KubeletParts kubelet) {
    return kubelet.cache().get(pod.uid()).status().podIp().isPresent()
        && kubelet
            .statuses()
            .get(pod.uid())
            .filter(stored -> stored.pod().status().podIp().isEmpty())
            .isPresent();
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
}
