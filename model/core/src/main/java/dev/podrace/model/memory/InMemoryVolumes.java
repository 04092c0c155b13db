package dev.podrace.model.memory;

import dev.podrace.model.collection.SwappedMap;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Mounts each pod's volumes together. An operation lasts until a host pass settles it. */
public final class InMemoryVolumes implements VolumeHost {
  private final Wakeups<HostParts> host;
  private final Map<PodUid, Mount> mounts;
  private volatile Consumer<PodUid> listener = pod -> {};

  /** Creates volumes in this state. */
  public InMemoryVolumes(Map<PodUid, Mount> mounts, Wakeups<HostParts> host) {
    this(host, new SwappedMap<>(mounts));
  }

  private InMemoryVolumes(Wakeups<HostParts> host, Map<PodUid, Mount> mounts) {
    this.mounts = mounts;
    this.host = host;
  }

  /** Creates volumes that keep all their state in this map. */
  public static InMemoryVolumes inPlace(Map<PodUid, Mount> mounts, Wakeups<HostParts> host) {
    return new InMemoryVolumes(host, mounts);
  }

  /** Returns the state. */
  public Map<PodUid, Mount> snapshot() {
    return SwappedMap.frozen(mounts);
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
      mounts.compute(pod, (same, old) -> mount == Mount.MOUNTING ? Mount.MOUNTED : null);
      listener.accept(pod);
    }
  }

  @Override
  public List<PodUid> podsWithMounts() {
    return List.copyOf(snapshot().keySet());
  }

  @Override
  public void onSettled(Consumer<PodUid> listener) {
    this.listener = listener;
  }

  private void begin(PodUid pod, Mount operation) {
    if (mounts.get(pod) != operation) {
      mounts.put(pod, operation);
      host.wake(new HostParts.VolumeOperation(pod));
    }
  }
}
