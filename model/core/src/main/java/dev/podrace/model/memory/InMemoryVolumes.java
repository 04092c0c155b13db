package dev.podrace.model.memory;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Mounts each pod's volumes together. An operation lasts until a host pass settles it. */
public final class InMemoryVolumes implements VolumeHost {
  private final Wakeups<HostParts> host;
  private volatile PersistentMap<PodUid, Mount> mounts;
  private volatile Consumer<PodUid> listener = pod -> {};

  /** Creates volumes in this state. */
  public InMemoryVolumes(Map<PodUid, Mount> mounts, Wakeups<HostParts> host) {
    this.mounts = PersistentMap.copyOf(mounts);
    this.host = host;
  }

  /** Returns the state. */
  public Map<PodUid, Mount> snapshot() {
    return mounts;
  }

  @Override
  public synchronized boolean ensureMounted(PodUid pod, List<String> volumes) {
    boolean mounted = mounts.get(pod) == Mount.MOUNTED;
    if (!mounted) {
      begin(pod, Mount.MOUNTING);
    }
    return mounted;
  }

  @Override
  public synchronized boolean ensureUnmounted(PodUid pod) {
    boolean unmounted = !mounts.containsKey(pod);
    if (!unmounted) {
      begin(pod, Mount.UNMOUNTING);
    }
    return unmounted;
  }

  @Override
  public synchronized void settle(PodUid pod) {
    Mount mount = mounts.get(pod);
    if (mount == Mount.MOUNTING || mount == Mount.UNMOUNTING) {
      mounts = mount == Mount.MOUNTING ? mounts.with(pod, Mount.MOUNTED) : mounts.without(pod);
      listener.accept(pod);
    }
  }

  @Override
  public List<PodUid> podsWithMounts() {
    return List.copyOf(mounts.keySet());
  }

  @Override
  public void onSettled(Consumer<PodUid> listener) {
    this.listener = listener;
  }

  private void begin(PodUid pod, Mount operation) {
    if (mounts.get(pod) != operation) {
      mounts = mounts.with(pod, operation);
      host.wake(new HostParts.VolumeOperation(pod));
    }
  }
}
