package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.worker.PodWorker;

/** Moves a worker on from a state whose work is done, and goes on. */
record Advance(PodUid uid, PodWorker.State finished, Stage<KubeletParts> next)
    implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    kubelet.workers().advance(uid, finished);
    return next;
  }
}
