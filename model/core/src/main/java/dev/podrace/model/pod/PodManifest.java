package dev.podrace.model.pod;

import dev.podrace.model.cell.PersistentMap;
import java.util.Map;

/** What a user writes to ask for a pod. */
public record PodManifest(PodName name, Map<String, String> labels, PodSpec spec) {
  /** Copies the labels. */
  public PodManifest {
    labels = PersistentMap.copyOf(labels);
  }

  /** Returns a manifest with no labels, in the namespace {@code default}. */
  public static PodManifest of(String name, PodSpec spec) {
    return new PodManifest(PodName.of(name), Map.of(), spec);
  }

  /** Returns a copy with this label. */
  public PodManifest withLabel(String key, String value) {
    return new PodManifest(name, PersistentMap.copyOf(labels).with(key, value), spec);
  }
}
