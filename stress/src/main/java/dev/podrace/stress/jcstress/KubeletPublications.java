package dev.podrace.stress.jcstress;

import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.volume.VolumeTable;
import static dev.podrace.stress.node.Web.APP;
import static dev.podrace.stress.node.Web.POD;
import static dev.podrace.stress.node.Web.SANDBOX;
import static dev.podrace.stress.node.Web.UID;

import dev.podrace.model.health.Health;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.stress.node.Web;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** The {@link Publication} of each of the kubelet's components. Some add a cell, some write one. */
public final class KubeletPublications {
  private static final RuntimeStatus INSPECTED = Web.inspectedIn(Web.RUNNING);
  private static final ContainerId INSTANCE = INSPECTED.containers().get(0).id();
  private static final ProbeKey LIVENESS = new ProbeKey(APP, ProbeType.LIVENESS);
  private static final PodWorker WORKER = PodWorker.admitted(POD);
  private static final Pod DELETED = POD.deletingWithin(Web.GRACE);

  private KubeletPublications() {}

  @JCStressTest
  @State
  public static class OfPodWorkers extends Publication {
    private final PodWorkers workers = PodWorkers.create(concurrency, Map.of(UID, WORKER));

    @Actor
    public void syncLoop() {
      publish(() -> workers.updatePod(POD.deletingWithin(Web.GRACE)));
    }

    @Actor
    public void worker(LL_Result result) {
      read(result, () -> workers.configOf(UID).orElseThrow().pod(), POD, DELETED);
    }
  }

  @JCStressTest
  @State
  public static class OfBackOffs extends Publication {
    private final BackOffs backOffs = BackOffs.create(concurrency, Map.of());

    @Actor
    public void worker() {
      publish(() -> backOffs.setSandboxWaiting(UID, true));
    }

    @Actor
    public void timer(LL_Result result) {
      read(result, () -> backOffs.isSandboxWaiting(UID), false, true);
    }
  }

  @JCStressTest
  @State
  public static class OfPodCache extends Publication {
    private final PodCache cache = PodCache.create(concurrency, Map.of());

    @Actor
    public void relist() {
      publish(() -> cache.set(UID, INSPECTED, true));
    }

    @Actor
    public void worker(LL_Result result) {
      read(result, () -> cache.get(UID).status(), RuntimeStatus.EMPTY, INSPECTED);
    }
  }

  @JCStressTest
  @State
  public static class OfStatusStore extends Publication {
    private final StatusStore statuses = StatusStore.create(concurrency, Map.of());

    @Actor
    public void syncLoop() {
      publish(() -> statuses.addPod(POD));
    }

    @Actor
    public void statusWriter(LL_Result result) {
      read(
          result,
          () -> statuses.get(UID).map(StoredStatus::pod),
          Optional.empty(),
          Optional.of(POD));
    }
  }

  @JCStressTest
  @State
  public static class OfProbeResults extends Publication {
    private final ProbeResults results = ProbeResults.create(concurrency, Map.of());

    @Actor
    public void prober() {
      publish(() -> results.contradict(LIVENESS, INSTANCE, 1));
    }

    @Actor
    public void worker(LL_Result result) {
      read(result, () -> results.failedContainers(UID), List.of(), List.of(INSTANCE));
    }
  }

  @JCStressTest
  @State
  public static class OfStaticPodSlots extends Publication {
    private static final PodUid OLD = new PodUid("old");
    private final StaticPodSlots slots =
        StaticPodSlots.create(concurrency, Map.of(POD.name(), List.of(OLD, UID)));

    @Actor
    public void oldWorker() {
      publish(() -> slots.release(POD.name(), OLD));
    }

    @Actor
    public void newWorker(LL_Result result) {
      read(result, () -> slots.mayStart(POD.name(), UID), false, true);
    }
  }

  @JCStressTest
  @State
  public static class OfHealthTracker extends Publication {
    private final HealthTracker health = HealthTracker.create(concurrency, Health.STARTING);

    @Actor
    public void relist() {
      publish(health::relistRan);
    }

    @Actor
    public void syncLoop(LL_Result result) {
      read(result, health::isRuntimeUp, false, true);
    }
  }

  @JCStressTest
  @State
  public static class OfNetworkReadiness extends Publication {
    private final NetworkReadiness readiness =
        NetworkReadiness.create(concurrency, Map.of(SANDBOX, false));

    @Actor
    public void worker() {
      publish(() -> readiness.set(SANDBOX, true));
    }

    @Actor
    public void relist(LL_Result result) {
      read(result, () -> readiness.isKnownNotReady(SANDBOX), true, false);
    }
  }

  @JCStressTest
  @State
  public static class OfAddressPool extends Publication {
    private final AddressPool pool = AddressPool.create(concurrency, Leases.ofSize(1));

    @Actor
    public void worker() {
      publish(() -> pool.allocate(SANDBOX));
    }

    @Actor
    public void relist(LL_Result result) {
      read(result, () -> pool.lookUp(SANDBOX), Optional.empty(), Optional.of(0));
    }
  }

  @JCStressTest
  @State
  public static class OfVolumeStates extends Publication {
    private final VolumeStates volumes = VolumeStates.create(concurrency, VolumeTable.STARTING);

    @Actor
    public void worker() { publish(() -> volumes.want(UID, List.of("data"))); }

    @Actor
    public void reconciler(LL_Result result) { read(result, volumes::pods, List.of(), List.of(UID)); }
  }
}
