package dev.podrace.model.pod;

/** A runtime's name for one sandbox of a pod. */
public record SandboxId(PodUid pod, String value) implements Comparable<SandboxId> {
  @Override
  public int compareTo(SandboxId other) {
    int order = pod.compareTo(other.pod);
    return order != 0 ? order : value.compareTo(other.value);
  }

  @Override
  public String toString() {
    return value;
  }
}
