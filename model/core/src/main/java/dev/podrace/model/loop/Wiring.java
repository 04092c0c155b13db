package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.prober.ProbeKey;
import java.util.ArrayList;
import java.util.List;

/** Which passes a pod has. */
public final class Wiring {

  private Wiring() {}

  /** Returns every pass that may be woken for this pod. */
  public static List<Stage<KubeletParts>> passesOf(PodUid uid, PodSpec spec) {
    List<Stage<KubeletParts>> passes = new ArrayList<>();
    passes.add(new WorkerStep(uid));
    passes.add(new StatusWrite(uid));
    passes.addAll(probesOf(uid, spec));
    passes.add(new Timeouts.Resync(uid));
    passes.add(new Timeouts.SandboxRetry(uid));
    if (spec.activeDeadline().isPresent()) {
      passes.add(new Timeouts.ActiveDeadline(uid));
    }
    if (Timeouts.GracePeriodEnd.concerns(spec)) {
      passes.add(new Timeouts.GracePeriodEnd(uid));
    }
    for (Container container : spec.allContainers()) {
      passes.add(new Timeouts.BackOffEnd(uid, container.name()));
      passes.add(new Timeouts.BackOffReset(uid, container.name()));
    }
    return List.copyOf(passes);
  }

  static List<Stage<KubeletParts>> probesOf(PodUid uid, PodSpec spec) {
    List<Stage<KubeletParts>> probes = new ArrayList<>();
    for (Container container : spec.allContainers()) {
      for (ProbeType type : container.probes().keySet()) {
        probes.add(new ProbeOnce(uid, new ProbeKey(container.name(), type)));
      }
    }
    return probes;
  }
}
