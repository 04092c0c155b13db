package dev.podrace.model.loop;

import dev.podrace.model.decision.TerminationOrder;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.PortException;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.Observation.Ending;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.SyncActions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The worker's step while the pod is stopped: containers in their order, then the sandboxes.
 *
 * @param reported what the status may show of {@code runtime}
 */
record SyncTerminatingPod(PodWorker worker, RuntimeStatus runtime, RuntimeStatus reported)
    implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    Pod pod = worker.pod();
    Duration grace = worker.gracePeriod().orElseThrow();
    List<ContainerInfo> running = runtime.possiblyRunning();
    Stage<KubeletParts> stop =
        running.isEmpty()
            ? new StopSandboxes(pod, runtime.sandboxIds(), worker.endsForGood())
            : new AwaitExits(
                new StopContainers(pod, TerminationOrder.next(pod.spec(), running, grace), grace));
    if (worker.suspended().isPresent()) {
      return stop;
    }
    kubelet.backOffs().removePod(pod.uid());
    if (worker.pastDeadline()) {
      kubelet.event(
          pod, PodEvent.Reason.DEADLINE_EXCEEDED, "The pod has outlasted its active deadline");
    }
    Ending ending = worker.pastDeadline() ? Ending.PAST_DEADLINE : Ending.NONE;
    Observation seen = ReportStatus.observe(kubelet, pod, reported, Map.of(), ending);
    return new ReportStatus(
        pod.uid(),
        seen,
        worker
            .kill()
            .<Stage<KubeletParts>>map(why -> new MarkKilled(pod.uid(), why, stop))
            .orElse(stop));
  }

  /**
   * It follows a report, so a pod whose containers had finished by themselves keeps its outcome.
   */
  private record MarkKilled(PodUid uid, Kill why, Stage<KubeletParts> next)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.statuses().markKilled(uid, why);
      return next;
    }
  }

  private record AwaitExits(StopContainers stops) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Pod pod = stops.pod();
      kubelet.workers().suspend(pod.uid(), Optional.of(SyncActions.NONE));
      if (pod.spec().hasSidecars() && !stops.grace().isZero()) {
        kubelet.wakeups().wakeWithin(stops.grace(), new Timeouts.GracePeriodEnd(pod.uid()));
      }
      return stops;
    }
  }

  private record StopSandboxes(Pod pod, List<SandboxId> sandboxes, boolean forGood)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Confirm confirm = new Confirm(pod, forGood);
      try {
        sandboxes.forEach(kubelet.runtime()::stopPodSandbox);
      } catch (PortException e) {
        return confirm.failed(kubelet, e.getMessage());
      }
      return new Inspection(pod.uid(), confirm);
    }
  }

  /** Reads the runtime directly, since the final status must not lag. */
  private record Confirm(Pod pod, boolean forGood) implements Inspection.Reader {
    @Override
    public Stage<KubeletParts> inspected(KubeletParts kubelet, RuntimeStatus status) {
      if (!status.possiblyRunning().isEmpty()) {
        return failed(kubelet, "containers still run after the pod was killed");
      }
      PodUid uid = pod.uid();
      // A stopped sandbox shows no address, and a relist may have seen one since the last report.
      RuntimeStatus last =
          new RuntimeStatus(
              status.sandboxes(), status.containers(), kubelet.cache().get(uid).status().podIp());
      return new ReportStatus(
          uid,
          ReportStatus.observe(kubelet, pod, last, Map.of(), forGood ? Ending.KILLED : Ending.NONE),
          new Advance(
              uid, PodWorker.State.TERMINATING, new EndOfStep(uid, EndOfStep.Then.STEP_AGAIN)));
    }

    @Override
    public Stage<KubeletParts> failed(KubeletParts kubelet, String error) {
      kubelet.event(pod, PodEvent.Reason.FAILED_KILL_POD, error);
      // The retry then begins with a report, so that the exits show while the sandbox holds out.
      kubelet.workers().suspend(pod.uid(), Optional.empty());
      return new EndOfStep(pod.uid(), EndOfStep.Then.RETRY_LATER);
    }
  }
}
