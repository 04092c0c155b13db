package dev.podrace.model.controlplane.installer;

import java.util.List;
import java.util.Optional;

/**
 * The object in which the installer keeps all that it must remember.
 *
 * @param version the resource version, which grows with each change
 */
public record OperatorStatus(long version, int latestRevision, List<NodeStatus> nodes) {
  /** Copies the nodes. */
  public OperatorStatus {
    nodes = List.copyOf(nodes);
  }

  /** Returns the node that is being installed. */
  public Optional<NodeStatus> inProgress() {
    return nodes.stream().filter(NodeStatus::inProgress).findFirst();
  }

  /** Says whether every node has the latest revision. */
  public boolean isRolledOut() {
    return nodes.stream()
        .allMatch(node -> !node.inProgress() && node.currentRevision() >= latestRevision);
  }
}
