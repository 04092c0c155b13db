package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.pod.PodUid;
import java.util.Optional;

/**
 * The cache's entry for a node's name. Nodes and pods arrive on separate watches, so either may be
 * known without the other.
 *
 * @param node absent before the node arrives and after it is deleted
 */
public record NodeInfo(Optional<Node> node, PersistentMap<PodUid, Resident> pods) {
  /** The entry of a name of which nothing is known. The cache does not keep it. */
  public static final NodeInfo BLANK = new NodeInfo(Optional.empty(), PersistentMap.empty());

  /** How sure the scheduler is that a pod is on the node. Filters count all three alike. */
  public enum Standing {
    /** The scheduler chose the node, and has had no clear answer to the binding. */
    ASSUMED,
    /** The API server has the binding, and the watch has yet to show it. */
    BOUND,
    /** The watch has shown the pod on the node. */
    CONFIRMED
  }

  /** A pod in an entry. */
  public record Resident(PodInfo pod, Standing standing) {}

  NodeInfo withNode(Optional<Node> known) {
    return new NodeInfo(known, pods);
  }

  NodeInfo with(PodInfo pod, Standing standing) {
    return new NodeInfo(node, pods.with(pod.uid(), new Resident(pod, standing)));
  }

  NodeInfo without(PodUid uid) {
    return new NodeInfo(node, pods.without(uid));
  }

  NodeInfo assuming(PodInfo pod) {
    return pods.containsKey(pod.uid()) ? this : with(pod, Standing.ASSUMED);
  }

  NodeInfo bound(PodUid uid) {
    return assumed(uid).map(pod -> with(pod, Standing.BOUND)).orElse(this);
  }

  NodeInfo forgetting(PodUid uid) {
    return assumed(uid).isPresent() ? without(uid) : this;
  }

  private Optional<PodInfo> assumed(PodUid uid) {
    return Optional.ofNullable(pods.get(uid))
        .filter(resident -> resident.standing() == Standing.ASSUMED)
        .map(Resident::pod);
  }
}
