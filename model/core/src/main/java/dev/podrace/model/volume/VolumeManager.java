package dev.podrace.model.volume;

import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.Volumes;
import java.util.List;
import java.util.function.Consumer;

/**
 * The volumes port over a driver, and what its reconciler is handed. It lives and dies with the
 * kubelet, which wakes {@link ReconcileVolumes} once at its start.
 *
 * @param settled what to call when there is news of a pod's volumes
 */
public record VolumeManager(
    VolumeStates states,
    VolumeDriver driver,
    Wakeups<VolumeManager> wakeups,
    Consumer<PodUid> settled)
    implements Volumes {
  @Override
  public boolean ensureMounted(PodUid pod, List<String> volumes) {
    MountState state = states.want(pod, volumes);
    if (state == MountState.FAILED) {
      // The reconciler's retry is pending.
      throw new PortException("the driver cannot mount " + String.join(", ", volumes));
    }
    if (state == MountState.UNCERTAIN) {
      wakeups.wake(new ReconcileVolumes());
    }
    return state == MountState.MOUNTED;
  }

  /** The pod does not wait for an unstage, but its release may have made one due. */
  @Override
  public boolean ensureUnmounted(PodUid pod) {
    boolean unmounted = states.release(pod);
    wakeups.wake(new ReconcileVolumes());
    return unmounted;
  }

  @Override
  public List<PodUid> podsWithMounts() {
    return states.pods();
  }

  /** It was given its listener when it was made. */
  @Override
  public void onSettled(Consumer<PodUid> listener) {}
}
