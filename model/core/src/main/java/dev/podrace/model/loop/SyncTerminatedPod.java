package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.Container;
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
    endWaits(kubelet);
    if (pod.isStatic()) {
      kubelet.slots().release(pod.name(), uid).ifPresent(kubelet::wakeWorker);
    }
    return new Advance(uid, PodWorker.State.TERMINATED, new Finalise(uid, forGood));
  }

  /** What is still pending must not hit a later pod of the same UID. */
  private void endWaits(KubeletParts kubelet) {
    for (Container container : pod.spec().allContainers()) {
      kubelet.wakeups().cancelTimer(new Timeouts.BackOffReset(pod.uid(), container.name()));
    }
    if (pod.spec().activeDeadline().isPresent()) {
      kubelet.wakeups().cancelTimer(new Timeouts.ActiveDeadline(pod.uid()));
    }
    if (Timeouts.GracePeriodEnd.concerns(pod.spec())) {
      kubelet.wakeups().wake(new Timeouts.GracePeriodEnd(pod.uid())); // A run uses it up.
    }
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
