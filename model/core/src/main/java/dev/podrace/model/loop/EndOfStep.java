package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;

/** Ends a worker step that changed the runtime, or may have. */
record EndOfStep(PodUid uid, Then then) implements Stage<KubeletParts> {
  /** From the weakest to the strongest. */
  enum Then {
    WAIT_FOR_EVENTS,
    RETRY_LATER,
    STEP_AGAIN
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    kubelet.cache().invalidate(uid);
    kubelet.wakeups().wake(new Relist());
    return switch (then) {
      case WAIT_FOR_EVENTS -> Stage.done();
      case RETRY_LATER -> retryLater(kubelet, uid);
      case STEP_AGAIN -> new WorkerStep(uid);
    };
  }

  static Stage<KubeletParts> retryLater(KubeletParts kubelet, PodUid uid) {
    kubelet.wakeups().wakeWithin(Periods.RETRY, new WorkerStep(uid));
    return Stage.done();
  }
}
