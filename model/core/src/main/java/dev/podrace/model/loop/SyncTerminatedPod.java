package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.PodWorker;

/** The worker's step once nothing runs: releases what the pod holds, and lets its object go. */
record SyncTerminatedPod(Pod pod, boolean forGood) implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    PodUid uid = pod.uid();
    if (!pod.spec().volumes().isEmpty()) {
      // An unmount can take long, and the terminal phase need not wait for it.
      if (kubelet.statuses().markStopped(uid)) {
        kubelet.wakeStatusWriter(uid);
      }
      try {
        if (!kubelet.ports().volumes().ensureUnmounted(uid)) {
          return Stage.done();
        }
      } catch (PortException e) {
        return EndOfStep.retryLater(kubelet, uid);
      }
    }
    if (pod.spec().hasSidecars()) {
      // Uses up the pending wake-up, which must not hit a later pod of the same UID.
      kubelet.wakeups().wake(new Timeouts.GracePeriodEnd(uid));
    }
    if (pod.isStatic()) {
      kubelet.slots().release(pod.name(), uid).ifPresent(kubelet::wakeWorker);
    }
    return new Advance(uid, PodWorker.State.TERMINATED, new Finalise(uid, forGood));
  }

  private record Finalise(PodUid uid, boolean forGood) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      if (kubelet.statuses().terminatePod(uid, forGood)) {
        kubelet.wakeStatusWriter(uid);
      }
      return new WorkerStep(uid);
    }
  }
}
