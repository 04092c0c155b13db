package dev.podrace.model.volume;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.VolumeMount;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Two sorted maps, which are changed in place under this object's monitor. */
final class LockingVolumeStates implements VolumeStates {
  private static final class Maps implements VolumeDecisions<Maps> {
    private final Map<PodUid, List<String>> desired;
    private final Map<VolumeMount, MountState> actual;

    /** It is also read with no lock. */
    private volatile boolean reconstructed;

    Maps(VolumeTable table) {
      this.desired = new TreeMap<>(table.desired());
      this.actual = new TreeMap<>(table.actual());
      this.reconstructed = table.reconstructed();
    }

    @Override
    public boolean reconstructed() {
      return reconstructed;
    }

    @Override
    public Map<PodUid, List<String>> desired() {
      return desired;
    }

    @Override
    public Map<VolumeMount, MountState> actual() {
      return actual;
    }

    @Override
    public Maps unchanged() {
      return this;
    }

    @Override
    public Maps asReconstructed() {
      reconstructed = true;
      return this;
    }

    @Override
    public Maps wanting(PodUid pod, List<String> volumes) {
      desired.put(pod, volumes);
      return this;
    }

    @Override
    public Maps forgetting(PodUid pod) {
      desired.remove(pod);
      return this;
    }

    @Override
    public Maps with(VolumeMount mount, MountState state) {
      actual.put(mount, state);
      return this;
    }

    @Override
    public Maps without(VolumeMount mount) {
      actual.remove(mount);
      return this;
    }
  }

  private final Maps maps;

  LockingVolumeStates(VolumeTable table) {
    this.maps = new Maps(table);
  }

  @Override
  public synchronized MountState want(PodUid pod, List<String> volumes) {
    return maps.wanting(pod, volumes).stateOf(pod);
  }

  @Override
  public synchronized boolean release(PodUid pod) {
    return !maps.releasing(pod).desired().containsKey(pod);
  }

  @Override
  public synchronized List<PodUid> pods() {
    return List.copyOf(maps.desired().keySet());
  }

  @Override
  public boolean isReconstructed() {
    return maps.reconstructed();
  }

  @Override
  public synchronized void reconstruct(List<VolumeMount> found) {
    maps.reconstructedFrom(found);
  }

  @Override
  public synchronized List<VolumeOperation> due() {
    return maps.due();
  }

  @Override
  public synchronized boolean begin(VolumeOperation operation) {
    return maps.atStartOf(operation).isDue(operation);
  }

  @Override
  public synchronized List<PodUid> finish(VolumeOperation operation, boolean succeeded) {
    return maps.atEndOf(operation, succeeded).podsWanting(operation.mount());
  }

  @Override
  public synchronized VolumeTable snapshot() {
    return new VolumeTable(
        maps.reconstructed(),
        PersistentMap.copyOf(maps.desired()),
        PersistentMap.copyOf(maps.actual()));
  }
}
