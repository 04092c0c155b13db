package dev.podrace.model.pod;

/** A pod's name in its namespace: the kubelet's "full name". */
public record PodName(String namespace, String name) implements Comparable<PodName> {
  /** Returns the name in the namespace {@code default}. */
  public static PodName of(String name) {
    return new PodName("default", name);
  }

  @Override
  public int compareTo(PodName other) {
    int order = namespace.compareTo(other.namespace);
    return order != 0 ? order : name.compareTo(other.name);
  }

  @Override
  public String toString() {
    return namespace + "/" + name;
  }
}
