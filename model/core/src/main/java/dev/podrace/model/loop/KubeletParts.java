package dev.podrace.model.loop;

import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NodeMonitor;
import dev.podrace.model.port.NodeState;
import dev.podrace.model.port.PodDetails;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.ConfiguredPod;
import dev.podrace.model.worker.PodWorkers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What the kubelet's passes are handed: the real objects on threads, proxies in the explorer. */
public record KubeletParts(
    PodWorkers workers,
    BackOffs backOffs,
    PodCache cache,
    StatusStore statuses,
    ProbeResults probeResults,
    StaticPodSlots slots,
    HealthTracker health,
    Ports ports,
    NodeInfo node,
    Wakeups<KubeletParts> wakeups) {

  /** What lies outside the kubelet. */
  public record Ports(
      ApiServer api,
      ManifestSource manifests,
      ContainerRuntime runtime,
      Images images,
      Volumes volumes,
      ProbeRunner prober,
      EventRecorder recorder,
      NodeMonitor monitor) {}

  /** What does not change about the node. */
  public record NodeInfo(String ip, Resources capacity, PodDetails details) {
    public static final NodeInfo DEFAULT = new NodeInfo("127.0.0.1", Resources.UNLIMITED);

    /** Describes a node that can run any pod. */
    public NodeInfo(String ip, Resources capacity) {
      this(ip, capacity, PodDetails.NONE);
    }
  }

  ContainerRuntime runtime() {
    return ports.runtime();
  }

  /**
   * Returns the hook's result, if it has ended. A call that fails says nothing of the hook, which
   * may be under way, so the worker asks again later.
   */
  Optional<HookResult> runHook(ContainerId container, HookType type, Optional<Duration> timeout) {
    try {
      return runtime().runHook(container, type, timeout);
    } catch (PortException e) {
      if (e.kind() == PortException.Kind.NOT_FOUND) {
        return Optional.of(HookResult.NOT_RUN);
      }
      EndOfStep.retryLater(this, container.pod());
      if (timeout.isPresent() && workers.shouldPodContainersBeTerminating(container.pod())) {
        // The runtime cannot time out a hook that it has never heard of.
        wakeups.wakeWithin(timeout.get(), new Timeouts.GracePeriodEnd(container.pod()));
      }
      return Optional.empty();
    }
  }

  /** Has the pod ended for this reason, and tells its owner. */
  public void kill(Pod pod, Kill why) {
    if (workers.kill(pod.uid(), why)) {
      if (why.reason().isWarning()) {
        event(pod, why.reason(), why.message());
      }
      wakeWorker(pod.uid());
    }
  }

  /** Sensors that cannot be read give no cause to act. */
  NodeState readNode() {
    try {
      return ports.monitor().read();
    } catch (PortException e) {
      return NodeState.CALM;
    }
  }

  /** Returns the pods that could have running containers. */
  List<Pod> activePods() {
    return workers.uids().stream()
        .filter(workers::couldHaveRunningContainers)
        .flatMap(uid -> workers.configOf(uid).stream())
        .map(ConfiguredPod::pod)
        .toList();
  }

  void wakeWorker(PodUid uid) {
    wakeups.wake(new WorkerStep(uid));
  }

  void wakeStatusWriter(PodUid uid) {
    wakeups.wake(new StatusWrite(uid));
  }

  void event(Pod pod, PodEvent.Reason reason, String message) {
    ports.recorder().record(new PodEvent(pod.uid(), pod.name(), Optional.empty(), reason, message));
  }

  void event(Pod pod, String container, PodEvent.Reason reason, String message) {
    ports
        .recorder()
        .record(new PodEvent(pod.uid(), pod.name(), Optional.of(container), reason, message));
  }
}
