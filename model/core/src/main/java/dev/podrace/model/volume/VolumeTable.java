package dev.podrace.model.volume;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.VolumeMount;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
    PersistentMap<VolumeMount, MountState> actual) {
  /** Nothing is wanted, and nothing is known. */
  public static final VolumeTable STARTING =
      new VolumeTable(false, PersistentMap.empty(), PersistentMap.empty());

  VolumeTable wanting(PodUid pod, List<String> volumes) {
    return new VolumeTable(reconstructed, desired.with(pod, volumes), actual);
  }

  VolumeTable releasing(PodUid pod) {
    boolean unmounted =
        reconstructed
            && actual.keySet().stream().noneMatch(mount -> mount.pod().equals(Optional.of(pod)));
    return unmounted
        ? new VolumeTable(true, desired.without(pod), actual)
        : wanting(pod, List.of());
  }

  /** A pod that has not been heard of keeps its mounts, since its containers may be running. */
  VolumeTable reconstructedFrom(List<VolumeMount> found) {
    if (reconstructed) {
      return this;
    }
    VolumeTable next = new VolumeTable(true, desired, actual);
    for (VolumeMount mount : found) {
      next = next.with(mount, MountState.UNCERTAIN);
      PodUid pod = mount.pod().orElse(null);
      if (pod != null && !desired.containsKey(pod)) {
        next =
            next.wanting(
                pod, Lists.plus(next.desired.getOrDefault(pod, List.of()), mount.volume()));
      }
    }
    return next;
  }

  /** Returns the least certain state of the mounts that the pod wants. */
  MountState stateOf(PodUid pod) {
    return desired.getOrDefault(pod, List.of()).stream()
        .flatMap(
            volume -> Stream.of(VolumeMount.staged(volume), VolumeMount.published(volume, pod)))
        .map(mount -> actual.getOrDefault(mount, MountState.UNCERTAIN))
        .max(Comparator.naturalOrder())
        .orElse(MountState.MOUNTED);
  }

  /** Returns the calls that can be made now, the unmounts first. */
  List<VolumeOperation> due() {
    Stream<VolumeMount> wanted =
        desired.entrySet().stream()
            .flatMap(
                pod ->
                    pod.getValue().stream()
                        .flatMap(
                            volume ->
                                Stream.of(
                                    VolumeMount.staged(volume),
                                    VolumeMount.published(volume, pod.getKey()))));
    return Stream.concat(
            actual.keySet().stream().map(mount -> new VolumeOperation(mount, false)),
            wanted.distinct().map(mount -> new VolumeOperation(mount, true)))
        .filter(this::isDue)
        .toList();
  }

  boolean isDue(VolumeOperation operation) {
    VolumeMount mount = operation.mount();
    if (!reconstructed || operation.mounting() == podsWanting(mount).isEmpty()) {
      return false;
    }
    if (operation.mounting()) {
      return actual.get(mount) != MountState.MOUNTED
          && (mount.pod().isEmpty()
              || actual.get(VolumeMount.staged(mount.volume())) == MountState.MOUNTED);
    }
    return actual.containsKey(mount)
        && (mount.pod().isPresent()
            || actual.keySet().stream()
                .noneMatch(
                    other -> other.volume().equals(mount.volume()) && other.pod().isPresent()));
  }

  VolumeTable atStartOf(VolumeOperation operation) {
    return isDue(operation) ? with(operation.mount(), MountState.UNCERTAIN) : this;
  }

  VolumeTable atEndOf(VolumeOperation operation, boolean succeeded) {
    return succeeded && !operation.mounting()
        ? new VolumeTable(reconstructed, desired, actual.without(operation.mount()))
        : with(operation.mount(), succeeded ? MountState.MOUNTED : MountState.FAILED);
  }

  List<PodUid> podsWanting(VolumeMount mount) {
    return mount
        .pod()
        .map(Stream::of)
        .orElseGet(desired.keySet()::stream)
        .filter(pod -> desired.getOrDefault(pod, List.of()).contains(mount.volume()))
        .toList();
  }

  private VolumeTable with(VolumeMount mount, MountState state) {
    return new VolumeTable(reconstructed, desired, actual.with(mount, state));
  }
}
