package dev.podrace.model.pod;

import dev.podrace.model.collection.PersistentMap;
import java.util.List;
import java.util.Map;

/**
 * What a user writes to ask for a pod.
 *
 * @param finalizers while any is left, a deleted pod's object stays in the API
 */
public record PodManifest(
    PodName name, Map<String, String> labels, List<String> finalizers, PodSpec spec) {
  /** Copies the labels and finalizers. */
  public PodManifest {
    labels = PersistentMap.copyOf(labels);
    finalizers = List.copyOf(finalizers);
  }

  /** Returns a manifest with no labels or finalizers, in the namespace {@code default}. */
  public static PodManifest of(String name, PodSpec spec) {
    return of(PodName.of(name), spec);
  }

  /** Returns a manifest with no labels or finalizers. */
  public static PodManifest of(PodName name, PodSpec spec) {
    return new PodManifest(name, Map.of(), List.of(), spec);
  }

  /** Returns a copy with this label. */
  public PodManifest withLabel(String key, String value) {
    return new PodManifest(name, PersistentMap.copyOf(labels).with(key, value), finalizers, spec);
  }

  /** Returns a copy with these finalizers and no others. */
  public PodManifest withFinalizers(List<String> all) {
    return new PodManifest(name, labels, all, spec);
  }

  /** Returns a copy with this spec. */
  public PodManifest withSpec(PodSpec other) {
    return new PodManifest(name, labels, finalizers, other);
  }
}
