package dev.podrace.bench.component;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.installer.StatusCache;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.controlplane.scheduler.SchedulingQueue;
import dev.podrace.model.health.Health;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo.State;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.volume.VolumeTable;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import java.util.List;
import java.util.Map;

/** For each component, a read and a write that its passes often make. */
final class Workloads {
  private static final int PODS_ON_A_NODE = 110;

  private Workloads() {}

  static Workload workers(Concurrency kind, Pods pods) {
    PodWorkers workers = PodWorkers.create(kind, Map.of());
    Pod[] plain = pods.each(Pod[]::new, pods::pod);
    Pod[] labelled =
        pods.each(
            Pod[]::new,
            i -> Pod.of(pods.uids[i], plain[i].manifest().withLabel("a", "b"), plain[i].source()));
    for (Pod pod : plain) {
      workers.add(PodWorker.admitted(pod));
    }
    return new Workload(
        workers,
        i -> workers.isPodTerminationRequested(pods.uids[i]),
        i -> workers.updatePod(labelled[i]),
        i -> workers.updatePod(plain[i]));
  }

  static Workload backOffs(Concurrency kind, Pods pods) {
    BackOffs backOffs = BackOffs.create(kind, Map.of());
    for (int i = 0; i < pods.count; i++) {
      backOffs.countExit(Pods.APP, pods.containers[i]);
    }
    return new Workload(
        backOffs,
        i -> backOffs.isSandboxWaiting(pods.uids[i]),
        i -> backOffs.setSandboxWaiting(pods.uids[i], true),
        i -> backOffs.setSandboxWaiting(pods.uids[i], false));
  }

  static Workload podCache(Concurrency kind, Pods pods) {
    PodCache cache = PodCache.create(kind, Map.of());
    RuntimeStatus[] running =
        pods.each(RuntimeStatus[]::new, i -> pods.inRuntime(i, State.RUNNING));
    RuntimeStatus[] exited = pods.each(RuntimeStatus[]::new, i -> pods.inRuntime(i, State.EXITED));
    for (int i = 0; i < pods.count; i++) {
      cache.set(pods.uids[i], running[i], false);
    }
    return new Workload(
        cache,
        i -> cache.get(pods.uids[i]),
        i -> cache.set(pods.uids[i], exited[i], false),
        i -> cache.set(pods.uids[i], running[i], false));
  }

  static Workload statusStore(Concurrency kind, Pods pods) {
    StatusStore store = StatusStore.create(kind, Map.of());
    for (int i = 0; i < pods.count; i++) {
      RuntimeStatus running = pods.inRuntime(i, State.RUNNING);
      store.addPod(pods.pod(i));
      store.setPodStatus(
          pods.uids[i],
          new Observation(running, running.podIp(), Map.of(), false, Observation.Ending.NONE));
    }
    return new Workload(
        store,
        i -> store.get(pods.uids[i]),
        i -> store.setContainerReadiness(pods.containers[i], true),
        i -> store.setContainerReadiness(pods.containers[i], false));
  }

  static Workload probeResults(Concurrency kind, Pods pods) {
    ProbeResults results = ProbeResults.create(kind, Map.of());
    ProbeKey probe = new ProbeKey(Pods.APP, ProbeType.READINESS);
    for (int i = 0; i < pods.count; i++) {
      results.firstSight(probe, pods.containers[i]);
    }
    return new Workload(
        results,
        i -> results.failedContainers(pods.uids[i]),
        i -> results.contradict(probe, pods.containers[i], Integer.MAX_VALUE),
        i -> results.confirm(probe, pods.containers[i]));
  }

  static Workload staticPodSlots(Concurrency kind, Pods pods) {
    StaticPodSlots slots = StaticPodSlots.create(kind, Map.of());
    PodUid[] successors = pods.each(PodUid[]::new, i -> Pods.uidOf("successor-" + i));
    for (int i = 0; i < pods.count; i++) {
      slots.enqueue(pods.names[i], pods.uids[i]);
    }
    return new Workload(
        slots,
        i -> slots.mayStart(pods.names[i], pods.uids[i]),
        i -> slots.enqueue(pods.names[i], successors[i]),
        i -> slots.release(pods.names[i], successors[i]));
  }

  static Workload networkReadiness(Concurrency kind, Pods pods) {
    NetworkReadiness readiness = NetworkReadiness.create(kind, Map.of());
    for (SandboxId sandbox : pods.sandboxes) {
      readiness.set(sandbox, true);
    }
    return new Workload(
        readiness,
        i -> readiness.isKnownNotReady(pods.sandboxes[i]),
        i -> readiness.set(pods.sandboxes[i], false),
        i -> readiness.set(pods.sandboxes[i], true));
  }

  static Workload addressPool(Concurrency kind, Pods pods) {
    AddressPool pool = AddressPool.create(kind, PoolNetworkPlugin.ALL_FREE);
    SandboxId[] replacements =
        pods.each(SandboxId[]::new, i -> new SandboxId(pods.uids[i], pods.uids[i] + "/second"));
    for (SandboxId sandbox : pods.sandboxes) {
      pool.allocate(sandbox);
    }
    return new Workload(
        pool,
        i -> pool.lookUp(pods.sandboxes[i]),
        i -> pool.allocate(replacements[i]),
        i -> pool.release(replacements[i]));
  }

  static Workload volumeStates(Concurrency kind, Pods pods) {
    VolumeStates volumes = VolumeStates.create(kind, VolumeTable.STARTING);
    List<String> data = List.of("data");
    List<String> logs = List.of("logs");
    for (PodUid uid : pods.uids) {
      volumes.want(uid, data);
    }
    return new Workload(
        volumes,
        i -> volumes.isReconstructed(),
        i -> volumes.want(pods.uids[i], logs),
        i -> volumes.want(pods.uids[i], data));
  }

  static Workload healthTracker(Concurrency kind) {
    HealthTracker health = HealthTracker.create(kind, Health.STARTING);
    return new Workload(
        health, i -> health.isRuntimeUp(), i -> health.checkSyncLoop(), i -> health.syncLoopRan());
  }

  /** Its cells are nodes, and its only read is the snapshot of them all. */
  static Workload schedulerCache(Concurrency kind, Pods pods) {
    SchedulerCache cache = SchedulerCache.create(kind, Map.of());
    String[] nodes = pods.each(String[]::new, i -> "node-" + i / PODS_ON_A_NODE);
    PodInfo[] arriving =
        pods.each(PodInfo[]::new, i -> PodInfo.of(Pods.uidOf("new-" + i), PodName.of("new-" + i)));
    for (int i = 0; i < pods.count; i++) {
      cache.putPod(nodes[i], PodInfo.of(pods.uids[i], pods.names[i]));
    }
    return new Workload(
        cache,
        i -> cache.snapshot(),
        i -> cache.assumePod(nodes[i], arriving[i]),
        i -> cache.forgetPod(nodes[i], arriving[i].uid()));
  }

  static Workload schedulingQueue(Concurrency kind, Pods pods) {
    SchedulingQueue queue = SchedulingQueue.create(kind, Map.of());
    PodInfo[] plain = pods.each(PodInfo[]::new, i -> PodInfo.of(pods.uids[i], pods.names[i]));
    PodInfo[] labelled = pods.each(PodInfo[]::new, i -> plain[i].withLabel("a", "b"));
    for (PodInfo pod : plain) {
      queue.put(pod);
    }
    return new Workload(
        queue, i -> queue.get(pods.uids[i]), i -> queue.put(labelled[i]), i -> queue.put(plain[i]));
  }

  static Workload statusCache(Concurrency kind) {
    StatusCache cache = StatusCache.create(kind, StatusCache.View.EMPTY);
    return new Workload(
        cache, i -> cache.snapshot(), i -> cache.beginWrite(), i -> cache.awaitVersion(0));
  }
}
