package dev.podrace.model.loop;

import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.worker.PodWorker;

/**
 * One step of a pod's worker. The driver's wake-up is its mailbox: updates that arrive while it is
 * busy give one more step, with the latest of them.
 */
@Pass(name = "worker", role = Pass.Role.WORKER)
public record WorkerStep(PodUid uid) implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    PodWorker worker = kubelet.workers().startWork(uid).orElse(null);
    if (worker == null) {
      return Stage.done();
    }
    return switch (worker.state()) {
      case SYNC, TERMINATING -> new AwaitCache(worker);
      case TERMINATED -> new SyncTerminatedPod(worker.pod(), worker.endsForGood());
      case FINISHED -> worker.removed() ? new AwaitCache(worker) : Stage.done();
      case PURGED -> Stage.done();
    };
  }

  /** Ends the run if the cache is behind the worker's own changes; the relist wakes it again. */
  private record AwaitCache(PodWorker worker) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Pod pod = worker.pod();
      CachedStatus cached = kubelet.cache().getNewerThanLastSync(pod.uid()).orElse(null);
      if (cached == null) {
        kubelet.wakeups().wake(new Relist());
        return Stage.done();
      }
      if (cached.error().isPresent()) {
        // No retry is needed: the relist inspects the pod until it succeeds, and then wakes us.
        kubelet.event(pod, PodEvent.Reason.FAILED_SYNC, cached.error().get());
        return Stage.done();
      }
      if (pod.generation() > 1 && kubelet.statuses().updatePod(pod)) {
        kubelet.wakeStatusWriter(pod.uid());
      }
      return switch (worker.state()) {
        case SYNC, TERMINATING -> OwedHooks.before(worker, cached.status());
        default -> new PurgePod(pod.uid(), cached.status());
      };
    }
  }
}
