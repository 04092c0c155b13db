package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Stamp;
import dev.podrace.model.api.Target;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the scheduler knows of a pod. One that has finished counts as deleted.
 *
 * @param node present once it is bound, and then never changed
 */
public record PodInfo(
    PodUid uid,
    PodName name,
    Map<String, String> labels,
    List<AntiAffinityTerm> antiAffinity,
    Optional<String> node) {
  public static final Kind<PodInfo> KIND =
      Kind.of(
          "pod",
          pod ->
              Metadata.of(pod.target().name())
                  .withLabels(pod.labels)
                  .withStamp(Stamp.of(pod.uid.value(), 0)),
          (pod, all) ->
              new PodInfo(
                  new PodUid(all.uid()), pod.name, all.labels(), pod.antiAffinity, pod.node));

  /** Binds a pod, whether or not the node exists. Fails with {@code CONFLICT} if it has a node. */
  public record Bind(String node) implements Patch<PodInfo> {
    @Override
    public PodInfo applyTo(PodInfo pod) {
      if (pod.node.isPresent()) {
        throw new PortException(PortException.Kind.CONFLICT, pod.uid + " already has a node");
      }
      return pod.on(node);
    }
  }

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

  /** Names this pod in a request, and no namesake of it. */
  public Target target() {
    return Target.of(new Name(name.namespace(), name.name()), uid.value());
  }
}
