package dev.podrace.model.volume;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.VolumeMount;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The decisions about volumes, over a table that is copied at each write or one that is changed in
 * place. So no decision reads a table after it has written to it.
 *
 * @param <T> the table, of which a write returns the one that shows it
 */
interface VolumeDecisions<T extends VolumeDecisions<T>> {
  boolean reconstructed();

  Map<PodUid, List<String>> desired();

  Map<VolumeMount, MountState> actual();

  T unchanged();

  T asReconstructed();

  T wanting(PodUid pod, List<String> volumes);

  T forgetting(PodUid pod);

  T with(VolumeMount mount, MountState state);

  T without(VolumeMount mount);

  default T releasing(PodUid pod) {
    boolean unmounted =
        reconstructed()
            && actual().keySet().stream().noneMatch(mount -> mount.pod().equals(Optional.of(pod)));
    return unmounted ? forgetting(pod) : wanting(pod, List.of());
  }

  /** A pod that has not been heard of keeps its mounts, since its containers may be running. */
  default T reconstructedFrom(List<VolumeMount> found) {
    if (reconstructed()) {
      return unchanged();
    }
    Set<PodUid> heardOf = Set.copyOf(desired().keySet());
    T next = asReconstructed();
    for (VolumeMount mount : found) {
      next = next.with(mount, MountState.UNCERTAIN);
      PodUid pod = mount.pod().orElse(null);
      if (pod != null && !heardOf.contains(pod)) {
        next =
            next.wanting(
                pod, Lists.plus(next.desired().getOrDefault(pod, List.of()), mount.volume()));
      }
    }
    return next;
  }

  /** Returns the least certain state of the mounts that the pod wants. */
  default MountState stateOf(PodUid pod) {
    return desired().getOrDefault(pod, List.of()).stream()
        .flatMap(
            volume -> Stream.of(VolumeMount.staged(volume), VolumeMount.published(volume, pod)))
        .map(mount -> actual().getOrDefault(mount, MountState.UNCERTAIN))
        .max(Comparator.naturalOrder())
        .orElse(MountState.MOUNTED);
  }

  /** Returns the calls that can be made now, the unmounts first. */
  default List<VolumeOperation> due() {
    Stream<VolumeMount> wanted =
        desired().entrySet().stream()
            .flatMap(
                pod ->
                    pod.getValue().stream()
                        .flatMap(
                            volume ->
                                Stream.of(
                                    VolumeMount.staged(volume),
                                    VolumeMount.published(volume, pod.getKey()))));
    return Stream.concat(
            actual().keySet().stream().map(mount -> new VolumeOperation(mount, false)),
            wanted.distinct().map(mount -> new VolumeOperation(mount, true)))
        .filter(this::isDue)
        .toList();
  }

  default boolean isDue(VolumeOperation operation) {
    VolumeMount mount = operation.mount();
    if (!reconstructed() || operation.mounting() == podsWanting(mount).isEmpty()) {
      return false;
    }
    if (operation.mounting()) {
      return actual().get(mount) != MountState.MOUNTED
          && (mount.pod().isEmpty()
              || actual().get(VolumeMount.staged(mount.volume())) == MountState.MOUNTED);
    }
    return actual().containsKey(mount)
        && (mount.pod().isPresent()
            || actual().keySet().stream()
                .noneMatch(
                    other -> other.volume().equals(mount.volume()) && other.pod().isPresent()));
  }

  default T atStartOf(VolumeOperation operation) {
    return isDue(operation) ? with(operation.mount(), MountState.UNCERTAIN) : unchanged();
  }

  default T atEndOf(VolumeOperation operation, boolean succeeded) {
    return succeeded && !operation.mounting()
        ? without(operation.mount())
        : with(operation.mount(), succeeded ? MountState.MOUNTED : MountState.FAILED);
  }

  default List<PodUid> podsWanting(VolumeMount mount) {
    return mount
        .pod()
        .map(Stream::of)
        .orElseGet(desired().keySet()::stream)
        .filter(pod -> desired().getOrDefault(pod, List.of()).contains(mount.volume()))
        .toList();
  }
}
