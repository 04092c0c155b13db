package dev.podrace.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.SandboxId;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A read of a running pod allocates nothing, even before the compiler could see to that. */
class ReadAllocationTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @ParameterizedTest
  @EnumSource
  void onlyAReadThatBuildsItsReplyAllocates(Concurrency kind) throws InterruptedException {
    ManualClock clock = new ManualClock();
    try (Kubelet kubelet = Kubelet.builder().concurrency(kind).clock(clock).start()) {
      Container app = Container.of("app", "nginx").withProbe(ProbeType.READINESS, Probe.DEFAULT);
      Pod pod = kubelet.manifests().write(PodManifest.of("web", PodSpec.of(app)));
      clock.advance(Duration.ofSeconds(5));

      Map<String, Supplier<Object>> reads = readsOf(pod, kubelet.parts(), kind);

      assertThat(reads.keySet().stream().filter(name -> allocates(reads.get(name))))
          .containsExactly("configOf", "probeTarget");
    }
  }

  private static Map<String, Supplier<Object>> readsOf(
      Pod pod, KubeletParts parts, Concurrency kind) {
    PodUid uid = pod.uid();
    SandboxId sandbox = new SandboxId(uid, "sandbox");
    AddressPool pool = AddressPool.create(kind, Leases.ofSize(1));
    pool.allocate(sandbox);
    NetworkReadiness readiness = NetworkReadiness.create(kind, Map.of(sandbox, true));
    parts.backOffs().countExit("app", new ContainerId(uid, "earlier"));

    Map<String, Supplier<Object>> reads = new TreeMap<>();
    reads.put("configOf", () -> parts.workers().configOf(uid));
    reads.put("requested", () -> parts.workers().isPodTerminationRequested(uid));
    reads.put("terminating", () -> parts.workers().shouldPodContainersBeTerminating(uid));
    reads.put("couldRun", () -> parts.workers().couldHaveRunningContainers(uid));
    reads.put("waitingContainers", () -> parts.backOffs().waitingContainers(uid));
    reads.put("isPullWaiting", () -> parts.backOffs().isPullWaiting(uid, "app"));
    reads.put("startErrors", () -> parts.backOffs().startErrors(uid));
    reads.put("isSandboxWaiting", () -> parts.backOffs().isSandboxWaiting(uid));
    reads.put("cached", () -> parts.cache().get(uid));
    reads.put("isStale", () -> parts.cache().isStale(uid));
    reads.put("status", () -> parts.statuses().get(uid));
    reads.put("probeTarget", () -> parts.statuses().probeTarget(uid, "app"));
    reads.put("failedContainers", () -> parts.probeResults().failedContainers(uid));
    reads.put("mayStart", () -> parts.slots().mayStart(pod.name(), uid));
    reads.put("isRuntimeUp", () -> parts.health().isRuntimeUp());
    reads.put("lookUp", () -> pool.lookUp(sandbox));
    reads.put("isKnownNotReady", () -> readiness.isKnownNotReady(sandbox));
    return reads;
  }

  /** Some calls load or link code. One that allocates nothing shows that the read need not. */
  private static boolean allocates(Supplier<Object> read) {
    for (int i = 0; i < 10; i++) {
      long before = THREADS.getCurrentThreadAllocatedBytes();
      Object reply = read.get();
      long after = THREADS.getCurrentThreadAllocatedBytes();
      assertThat(reply).isNotNull();
      if (after == before) {
        return false;
      }
    }
    return true;
  }
}
