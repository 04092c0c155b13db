package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;

/** Wakes a pod's worker, and goes on. */
record WakeWorker(PodUid uid, Stage<KubeletParts> next) implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    kubelet.wakeWorker(uid);
    return next;
  }
}
