package dev.podrace.model.port;

import dev.podrace.model.pod.PodUid;
import java.util.Optional;

/**
 * A volume as it is mounted on the node: published in a pod, or with no pod staged for all of them.
 */
public record VolumeMount(String volume, Optional<PodUid> pod) implements Comparable<VolumeMount> {
  /** Returns the mount that the volume's pods share. */
  public static VolumeMount staged(String volume) {
    return new VolumeMount(volume, Optional.empty());
  }

  /** Returns the volume's mount in one pod. */
  public static VolumeMount published(String volume, PodUid pod) {
    return new VolumeMount(volume, Optional.of(pod));
  }

  @Override
  public int compareTo(VolumeMount other) {
    int order = volume.compareTo(other.volume);
    return order != 0 ? order : podOrNone().compareTo(other.podOrNone());
  }

  private String podOrNone() {
    return pod.map(uid -> "/" + uid).orElse("");
  }
}
