package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.PodWorker;

/** The worker's last step, once its pod is finished and out of config: removes all trace of it. */
record PurgePod(PodUid uid, RuntimeStatus runtime) implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    if (runtime.isEmpty()) {
      kubelet.statuses().removePod(uid);
      kubelet.probeResults().removePod(uid);
      kubelet.workers().advance(uid, PodWorker.State.FINISHED);
      kubelet.wakeups().wake(new SyncLoop());
      return Stage.done();
    }
    try {
      // Sandboxes take their containers with them, and say whose they are should we restart now.
      runtime.sandboxIds().forEach(kubelet.runtime()::removePodSandbox);
      runtime.containers().forEach(container -> kubelet.runtime().removeContainer(container.id()));
    } catch (PortException e) {
      return new EndOfStep(uid, EndOfStep.Then.RETRY_LATER);
    }
    return new EndOfStep(uid, EndOfStep.Then.STEP_AGAIN);
  }
}
