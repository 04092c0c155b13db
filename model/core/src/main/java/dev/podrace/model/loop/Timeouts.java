package dev.podrace.model.loop;

import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;

/** The short passes that run when a wait is over. */
public final class Timeouts {
  private Timeouts() {}

  /** Syncs the pod and checks its status in the API, for whatever no event has told of. */
  @Pass(name = "resync", role = Pass.Role.TIMER)
  public record Resync(PodUid uid) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      if (kubelet.workers().configOf(uid).isPresent()) {
        kubelet.wakeWorker(uid);
        kubelet.wakeStatusWriter(uid);
        kubelet.wakeups().wakeWithin(Periods.RESYNC, this);
      }
      return Stage.done();
    }
  }

  /** Allows another sandbox after one could not be created. */
  @Pass(name = "sandbox retry", role = Pass.Role.TIMER)
  public record SandboxRetry(PodUid uid) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      return wakeWorkerIf(kubelet.backOffs().setSandboxWaiting(uid, false), kubelet, uid);
    }
  }

  /** Allows the restart, or the pull, of a container that was backing off. */
  @Pass(name = "back-off", role = Pass.Role.TIMER)
  public record BackOffEnd(PodUid uid, String container) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      return wakeWorkerIf(kubelet.backOffs().endWait(uid, container), kubelet, uid);
    }
  }

  /** Forgives the crashes of a container that has run for long since its restart. */
  @Pass(name = "back-off reset", role = Pass.Role.TIMER, hasTimer = true)
  public record BackOffReset(PodUid uid, String container) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.backOffs().reset(uid, container);
      return Stage.done();
    }
  }

  /**
   * Ends a terminating pod's waits: of sidecars for their turn, and for hooks that cannot be run.
   */
  @Pass(name = "grace period", role = Pass.Role.TIMER)
  public record GracePeriodEnd(PodUid uid) implements Stage<KubeletParts> {
    static boolean concerns(PodSpec spec) {
      return spec.allContainers().stream()
          .anyMatch(each -> each.sidecar() || each.has(HookType.PRE_STOP));
    }

    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      return wakeWorkerIf(kubelet.workers().expireGracePeriod(uid), kubelet, uid);
    }
  }

  /** Fails a pod that has been active for as long as its spec allows. */
  @Pass(name = "active deadline", role = Pass.Role.TIMER, hasTimer = true)
  public record ActiveDeadline(PodUid uid) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      return wakeWorkerIf(kubelet.workers().expireActiveDeadline(uid), kubelet, uid);
    }
  }

  /** Finds out whether the sync loop is stuck. */
  @Pass(name = "sync loop watchdog", role = Pass.Role.TIMER)
  public record SyncLoopWatchdog() implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.health().checkSyncLoop();
      return Stage.done();
    }
  }

  /** Finds out whether the runtime has stopped answering. */
  @Pass(name = "relist watchdog", role = Pass.Role.TIMER)
  public record RelistWatchdog() implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.health().checkRelist();
      return Stage.done();
    }
  }

  private static Stage<KubeletParts> wakeWorkerIf(
      boolean changed, KubeletParts kubelet, PodUid uid) {
    if (changed) {
      kubelet.wakeWorker(uid);
    }
    return Stage.done();
  }
}
