package dev.podrace.model.pod;

/** Tells a pod from every other, including earlier and later ones of its name. */
public record PodUid(String value) implements Comparable<PodUid> {
  @Override
  public int compareTo(PodUid other) {
    return value.compareTo(other.value);
  }

  @Override
  public String toString() {
    return value;
  }
}
