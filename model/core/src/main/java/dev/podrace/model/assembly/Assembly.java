package dev.podrace.model.assembly;

import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Relist;
import dev.podrace.model.loop.SyncLoop;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.memory.HostParts;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NodeMonitor;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.shim.SandboxEngine;
import dev.podrace.model.shim.ShimRuntime;
import dev.podrace.model.volume.ReconcileVolumes;
import dev.podrace.model.volume.VolumeManager;
import java.util.function.Consumer;

/**
 * Says which of a node's {@link Parts} its passes are handed, and what wakes them from outside. A
 * subclass says only where the objects come from: the shipped classes, or the explorer's proxies of
 * them.
 */
public abstract class Assembly {
  /** Returns the object of a part. */
  protected abstract <I> I objectOf(Part<I, ?> part);

  /** Returns what the passes get wherever they are handed this type. */
  protected <T> T hand(Class<T> type, T shipped) {
    return shipped;
  }

  /** Returns what the kubelet's passes are handed. */
  public final KubeletParts kubelet(
      KubeletParts.NodeInfo node, EventRecorder recorder, Wakeups<KubeletParts> wakeups) {
    ContainerRuntime shim =
        new ShimRuntime(
            hand(SandboxEngine.class, objectOf(Parts.ENGINE)),
            handed(Parts.NETWORK),
            handed(Parts.READINESS));
    KubeletParts.Ports ports =
        new KubeletParts.Ports(
            hand(ApiServer.class, objectOf(Parts.API)),
            hand(ManifestSource.class, objectOf(Parts.MANIFESTS)),
            hand(ContainerRuntime.class, shim),
            hand(Images.class, objectOf(Parts.IMAGES)),
            hand(Volumes.class, objectOf(Parts.VOLUMES)),
            hand(ProbeRunner.class, objectOf(Parts.ENGINE)),
            hand(EventRecorder.class, recorder),
            hand(NodeMonitor.class, objectOf(Parts.NODE)));
    @SuppressWarnings("unchecked") // A class literal cannot name Wakeups<KubeletParts>.
    Wakeups<KubeletParts> handedWakeups = hand(Wakeups.class, wakeups);
    return new KubeletParts(
        handed(Parts.WORKERS),
        handed(Parts.BACK_OFFS),
        handed(Parts.CACHE),
        handed(Parts.STATUSES),
        handed(Parts.PROBE_RESULTS),
        handed(Parts.SLOTS),
        handed(Parts.HEALTH),
        ports,
        node,
        handedWakeups);
  }

  /** Returns what the machine's passes are handed. */
  public final HostParts host(Wakeups<HostParts> wakeups) {
    return new HostParts(
        handed(Parts.ENGINE), objectOf(Parts.IMAGES), objectOf(Parts.VOLUMES), wakeups);
  }

  /**
   * Returns the volumes port of a node that has a volume driver. It begins with {@link
   * ReconcileVolumes}.
   */
  public final VolumeManager volumeManager(
      VolumeDriver driver, Wakeups<VolumeManager> wakeups, Wakeups<KubeletParts> kubelet) {
    return new VolumeManager(
        handed(Parts.VOLUME_STATES),
        hand(VolumeDriver.class, driver),
        wakeups,
        uid -> kubelet.wake(new WorkerStep(uid)));
  }

  /** Makes a port wake the passes that must hear of its changes. */
  public static <T> T listen(T port, Wakeups<KubeletParts> kubelet) {
    Runnable syncLoop = () -> kubelet.wake(new SyncLoop());
    Runnable relist = () -> kubelet.wake(new Relist());
    Consumer<PodUid> worker = uid -> kubelet.wake(new WorkerStep(uid));
    if (port instanceof ApiServer api) {
      api.onPodsChanged(syncLoop);
    } else if (port instanceof ManifestSource manifests) {
      manifests.onPodsChanged(syncLoop);
    } else if (port instanceof ContainerRuntime runtime) {
      runtime.onContainerStopped(relist);
      runtime.onHookEnded(worker);
    } else if (port instanceof SandboxEngine engine) {
      engine.onContainerStopped(relist);
      engine.onHookEnded(worker);
    } else if (port instanceof Images images) {
      images.onSettled(worker);
    } else if (port instanceof Volumes volumes) {
      volumes.onSettled(worker);
    }
    return port;
  }

  private <I> I handed(Part<I, ?> part) {
    return hand(part.type(), objectOf(part));
  }
}
