package dev.podrace.model.prober;

import dev.podrace.model.pod.ProbeType;

/** One probe of one container of a pod. */
public record ProbeKey(String container, ProbeType type) implements Comparable<ProbeKey> {
  @Override
  public int compareTo(ProbeKey other) {
    int order = container.compareTo(other.container);
    return order != 0 ? order : type.compareTo(other.type);
  }
}
