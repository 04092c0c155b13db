package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the scheduler knows of a pod.
 *
 * @param node present once it is bound, and then never changed
 */
public record PodInfo(
    PodUid uid,
    PodName name,
    Map<String, String> labels,
    List<AntiAffinityTerm> antiAffinity,
    Optional<String> node) {
  /** Copies the collections. */
  public PodInfo {
    labels = PersistentMap.copyOf(labels);
    antiAffinity = List.copyOf(antiAffinity);
  }

  /** Returns an unbound pod with no labels and no terms. */
  public static PodInfo of(PodUid uid, PodName name) {
    return new PodInfo(uid, name, Map.of(), List.of(), Optional.empty());
  }

  /** Returns a copy with this label. */
  public PodInfo withLabel(String key, String value) {
    return new PodInfo(
        uid, name, PersistentMap.copyOf(labels).with(key, value), antiAffinity, node);
  }

  /** Returns a copy with one more required term. */
  public PodInfo avoiding(AntiAffinityTerm term) {
    return new PodInfo(uid, name, labels, Lists.plus(antiAffinity, term), node);
  }

  /** Returns a copy that is bound to this node. */
  public PodInfo on(String nodeName) {
    return new PodInfo(uid, name, labels, antiAffinity, Optional.of(nodeName));
  }
}
