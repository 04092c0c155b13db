package dev.podrace.model.loop;

import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.PortException;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.status.ProbeTarget;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One probe of one container. It goes by the stored status, and repeats until the pod has stopped.
 */
@Pass(name = "probe", role = Pass.Role.PROBER)
public record ProbeOnce(PodUid uid, ProbeKey key) implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    ProbeTarget target = kubelet.statuses().probeTarget(uid, key.container()).orElse(null);
    Probe probe = target == null ? null : target.container().probes().get(key.type());
    if (target == null || probe == null) {
      // The last run may have counted a result after the worker had purged the pod.
      kubelet.probeResults().removePod(uid);
      return Stage.done();
    }
    if (!target.isDue(key.type())) {
      return new Repeat(this, Collections.min(List.of(probe.period(), Periods.PROBE_POLL)));
    }
    ContainerId instance = target.instance().orElseThrow();
    // Readiness goes on during termination, so that a pod that is shutting down leaves its service.
    if (key.type() != ProbeType.READINESS
        && (kubelet.workers().isPodTerminationRequested(uid)
            || kubelet.probeResults().failedContainers(uid).contains(instance))) {
      return new Repeat(this, probe.period());
    }
    if (!probe.initialDelay().isZero() && kubelet.probeResults().firstSight(key, instance)) {
      return new Repeat(this, probe.initialDelay());
    }
    boolean passing = key.type() != ProbeType.READINESS || target.ready();
    // Others wait behind a sidecar, and with no readiness probe it is a sync that makes it ready.
    boolean syncOnStart =
        target.container().sidecar() || !target.container().has(ProbeType.READINESS);
    return new Ask(this, target.podName(), instance, probe, passing, syncOnStart);
  }

  /** {@code passing} is the verdict so far. Startup and liveness pass until they fail for good. */
  private record Ask(
      ProbeOnce pass,
      PodName podName,
      ContainerId instance,
      Probe probe,
      boolean passing,
      boolean syncOnStart)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      ProbeKey key = pass.key();
      Repeat repeat = new Repeat(pass, probe.period());
      boolean passed;
      try {
        passed = kubelet.ports().prober().probe(instance, key.type());
      } catch (PortException e) {
        unhealthy(kubelet, "could not be run: " + e.getMessage());
        return repeat;
      }
      if (!passed) {
        unhealthy(kubelet, "failed");
      }
      if (passed == passing) {
        kubelet.probeResults().confirm(key, instance);
        if (key.type() == ProbeType.STARTUP
            && kubelet.statuses().setContainerStartup(instance, true)) {
          kubelet.wakeStatusWriter(pass.uid());
          return syncOnStart ? new WakeWorker(pass.uid(), repeat) : repeat;
        }
        return repeat;
      }
      int threshold = passed ? probe.successThreshold() : probe.failureThreshold();
      if (!kubelet.probeResults().contradict(key, instance, threshold)) {
        return repeat;
      }
      if (key.type() != ProbeType.READINESS) {
        return new WakeWorker(pass.uid(), repeat);
      }
      if (kubelet.statuses().setContainerReadiness(instance, passed)) {
        kubelet.wakeStatusWriter(pass.uid());
      }
      return repeat;
    }

    /** The event is built from the spec, so it does not matter who started the container. */
    private void unhealthy(KubeletParts kubelet, String how) {
      ProbeKey key = pass.key();
      String message = key.type().name().toLowerCase(Locale.ROOT) + " probe " + how;
      kubelet
          .ports()
          .recorder()
          .record(
              new PodEvent(
                  pass.uid(),
                  podName,
                  Optional.of(key.container()),
                  PodEvent.Reason.UNHEALTHY,
                  message));
    }
  }

  private record Repeat(ProbeOnce pass, Duration delay) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.wakeups().wakeWithin(delay, pass);
      return Stage.done();
    }
  }
}
