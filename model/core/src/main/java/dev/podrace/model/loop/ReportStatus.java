package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.status.Observation;
import java.util.List;
import java.util.Optional;

/** Stores the status that follows from what the worker has seen, and goes on. */
record ReportStatus(PodUid uid, Observation seen, Stage<KubeletParts> next)
    implements Stage<KubeletParts> {
  static Observation observe(
      KubeletParts kubelet,
      Pod pod,
      RuntimeStatus runtime,
      List<String> backingOff,
      boolean killed) {
    Optional<String> ip =
        pod.spec().hostNetwork() ? Optional.of(kubelet.node().ip()) : runtime.podIp();
    return new Observation(runtime, ip, backingOff, pod.isDeleting(), killed);
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    return kubelet.statuses().setPodStatus(uid, seen) ? new WakeWriter(uid, next) : next;
  }

  private record WakeWriter(PodUid uid, Stage<KubeletParts> next) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.wakeStatusWriter(uid);
      return next;
    }
  }
}
