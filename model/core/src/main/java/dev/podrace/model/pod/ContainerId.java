package dev.podrace.model.pod;

/** A runtime's name for one instance of a container. A restart makes a new one. */
public record ContainerId(PodUid pod, String value) {
  @Override
  public String toString() {
    return value;
  }
}
