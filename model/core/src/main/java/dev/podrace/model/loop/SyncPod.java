package dev.podrace.model.loop;

import dev.podrace.model.decision.Resizes;
import dev.podrace.model.decision.SyncPlanner;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.PortException;
import dev.podrace.model.status.Observation;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.StartError;
import dev.podrace.model.worker.SyncActions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The worker's step while the pod should run: report, plan, wait for volumes, kill. */
public record SyncPod(Pod pod, RuntimeStatus runtime) implements Stage<KubeletParts> {
  static Stage<KubeletParts> begin(PodWorker worker, RuntimeStatus runtime) {
    SyncActions suspended = worker.suspended().orElse(null);
    if (suspended == null) {
      return new SyncPod(worker.pod(), runtime);
    }
    if (suspended.awaitedHook().isPresent()) {
      SandboxId sandbox = suspended.awaitedHook().get().sandbox();
      return new AwaitPostStart(
          worker.pod(),
          suspended,
          runtime.sandboxes().stream()
              .anyMatch(each -> each.info().id().equals(sandbox) && !each.info().ready()));
    }
    // No status is reported meanwhile: our own kill must not pass for the container's outcome.
    List<ContainerId> running = runtime.possiblyRunning().stream().map(ContainerInfo::id).toList();
    return suspended.containersToKill().stream().anyMatch(each -> running.contains(each.id()))
        ? kill(worker.pod(), suspended)
        : new Resume(worker.pod(), suspended);
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    if (pod.isStatic() && !kubelet.slots().mayStart(pod.name(), pod.uid())) {
      return Stage.done();
    }
    Map<String, StartError> errors = kubelet.backOffs().startErrors(pod.uid());
    Observation seen = ReportStatus.observe(kubelet, pod, runtime, errors, Observation.Ending.NONE);
    return new ReportStatus(pod.uid(), seen, new Plan(pod, runtime));
  }

  private static Stage<KubeletParts> kill(Pod pod, SyncActions actions) {
    return new StopContainers(pod, actions.containersToKill(), pod.spec().terminationGracePeriod());
  }

  /** Decides what the sync does, from the status that it has just stored. */
  public record Plan(Pod pod, RuntimeStatus runtime) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      List<ContainerId> failedProbes = kubelet.probeResults().failedContainers(pod.uid());
      PodStatus status = kubelet.statuses().get(pod.uid()).orElseThrow().pod().status();
      SyncActions actions =
          SyncPlanner.plan(pod.withStatus(status), runtime, failedProbes).orElse(null);
      if (actions == null) {
        return new Advance(pod.uid(), PodWorker.State.SYNC, new WorkerStep(pod.uid()));
      }
      List<ContainerRecord> resizes = Resizes.inPlace(pod.spec(), runtime);
      if (!actions.equals(SyncActions.NONE)) {
        return new ResizeContainers(pod, resizes, new Prepare(pod, actions)).orNext();
      }
      return resizes.isEmpty()
          ? Stage.done()
          : new ResizeContainers(pod, resizes, new EndOfStep(pod.uid(), EndOfStep.Then.STEP_AGAIN));
    }
  }

  private record Prepare(Pod pod, SyncActions actions) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      if (actions.newSandboxAttempt().isPresent()
          && kubelet.backOffs().isSandboxWaiting(pod.uid())) {
        return Stage.done();
      }
      List<String> volumes = pod.spec().volumes();
      try {
        if (!volumes.isEmpty() && !kubelet.ports().volumes().ensureMounted(pod.uid(), volumes)) {
          return Stage.done();
        }
      } catch (PortException e) {
        kubelet.event(pod, PodEvent.Reason.FAILED_MOUNT, e.getMessage());
        return EndOfStep.retryLater(kubelet, pod.uid());
      }
      if (!actions.sandboxesToStop().isEmpty()) {
        kubelet.event(pod, PodEvent.Reason.SANDBOX_CHANGED, "The pod's sandbox will be replaced");
      }
      if (actions.containersToKill().isEmpty()) {
        return new RuntimeSync(pod, actions, EndOfStep.Then.WAIT_FOR_EVENTS);
      }
      kubelet.workers().suspend(pod.uid(), Optional.of(actions));
      return kill(pod, actions);
    }
  }

  /** No status is reported meanwhile, so the container is neither probed nor ready. */
  private record AwaitPostStart(Pod pod, SyncActions actions, boolean sandboxHasDied)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      ContainerInfo container = actions.awaitedHook().orElseThrow();
      HookResult result =
          kubelet.runHook(container.id(), HookType.POST_START, Optional.empty()).orElse(null);
      if (result == null && sandboxHasDied) {
        // A hook that never ends would keep the dead sandbox's address for ever.
        SyncActions kill = SyncActions.afterHookOf(container, List.of()).afterFailedHook();
        kubelet.workers().suspend(pod.uid(), Optional.of(kill));
        return new WorkerStep(pod.uid());
      }
      if (result == null) {
        return Stage.done();
      }
      if (result.succeeded()) {
        return new Resume(pod, actions);
      }
      kubelet.event(
          pod, container.name(), PodEvent.Reason.FAILED_POST_START_HOOK, "PostStartHook failed");
      kubelet.backOffs().setStartError(pod.uid(), container.name(), StartError.POST_START_HOOK);
      kubelet.workers().suspend(pod.uid(), Optional.of(actions.afterFailedHook()));
      return new WorkerStep(pod.uid());
    }
  }

  private record Resume(Pod pod, SyncActions actions) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.workers().suspend(pod.uid(), Optional.empty());
      // The wake-ups that came during the wait were spent on it, so another sync is owed.
      return new RuntimeSync(pod, actions, EndOfStep.Then.STEP_AGAIN);
    }
  }
}
