package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.status.Observation;
import dev.podrace.model.worker.StartError;
import java.util.Map;
import java.util.Optional;

/** Stores the status that follows from what the worker has seen, and goes on. */
record ReportStatus(PodUid uid, Observation seen, Stage<KubeletParts> next)
    implements Stage<KubeletParts> {
  static Observation observe(
      KubeletParts kubelet,
      Pod pod,
      RuntimeStatus runtime,
      Map<String, StartError> startErrors,
      Observation.Ending ending) {
    Optional<String> ip =
        pod.spec().hostNetwork() ? Optional.of(kubelet.node().ip()) : runtime.podIp();
    return new Observation(runtime, ip, startErrors, pod.isDeleting(), ending);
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
