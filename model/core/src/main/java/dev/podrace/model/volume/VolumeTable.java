package dev.podrace.model.volume;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.VolumeMount;
import java.util.List;

/**
 * The desired and the actual state of the node's volumes. An uncertain mount is set up in full
 * before it is used, and torn down in full before it is forgotten.
 *
 * @param reconstructed whether {@code actual} has what an earlier kubelet left
 * @param desired each pod's volumes; none for a pod that waits for its own to be unmounted
 */
public record VolumeTable(
    boolean reconstructed,
    PersistentMap<PodUid, List<String>> desired,
    PersistentMap<VolumeMount, MountState> actual)
    implements VolumeDecisions<VolumeTable> {
  /** Nothing is wanted, and nothing is known. */
  public static final VolumeTable STARTING =
      new VolumeTable(false, PersistentMap.empty(), PersistentMap.empty());

  @Override
  public VolumeTable unchanged() {
    return this;
  }

  @Override
  public VolumeTable asReconstructed() {
    return new VolumeTable(true, desired, actual);
  }

  @Override
  public VolumeTable wanting(PodUid pod, List<String> volumes) {
    return holding(desired.with(pod, volumes), actual);
  }

  @Override
  public VolumeTable forgetting(PodUid pod) {
    return holding(desired.without(pod), actual);
  }

  @Override
  public VolumeTable with(VolumeMount mount, MountState state) {
    return holding(desired, actual.with(mount, state));
  }

  @Override
  public VolumeTable without(VolumeMount mount) {
    return holding(desired, actual.without(mount));
  }

  @SuppressWarnings("ReferenceEquality") // A map returns itself from a write that changes nothing.
  private VolumeTable holding(
      PersistentMap<PodUid, List<String>> wanted, PersistentMap<VolumeMount, MountState> known) {
    return wanted == desired && known == actual
        ? this
        : new VolumeTable(reconstructed, wanted, known);
  }
}
