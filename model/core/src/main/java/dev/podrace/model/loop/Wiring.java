package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.prober.ProbeKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Which passes the kubelet has, and what wakes them from outside. Both drivers run this. */
public final class Wiring {
  /** A pass that runs at the start, and again a {@code period} after each run. */
  public record Periodic(Stage<KubeletParts> pass, Duration period) {}

  private Wiring() {}

  /** Returns the passes that belong to no pod. */
  public static List<Periodic> periodicPasses() {
    return List.of(
        new Periodic(new SyncLoop(), Periods.HOUSEKEEPING),
        new Periodic(new Relist(), Periods.RELIST),
        new Periodic(new Timeouts.SyncLoopWatchdog(), Periods.SYNC_LOOP_HEALTH),
        new Periodic(new Timeouts.RelistWatchdog(), Periods.RELIST_HEALTH));
  }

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

  /** Returns what a config source calls when its pods change. */
  public static Runnable onPodsChanged(Wakeups<KubeletParts> wakeups) {
    return () -> wakeups.wake(new SyncLoop());
  }

  /** Returns what the runtime calls when a container has stopped. */
  public static Runnable onContainerStopped(Wakeups<KubeletParts> wakeups) {
    return () -> wakeups.wake(new Relist());
  }

  /** Returns what a port calls when a mount, an unmount, a pull or a hook has ended. */
  public static Consumer<PodUid> onSettled(Wakeups<KubeletParts> wakeups) {
    return uid -> wakeups.wake(new WorkerStep(uid));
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
