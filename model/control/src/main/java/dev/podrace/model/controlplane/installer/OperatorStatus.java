package dev.podrace.model.controlplane.installer;

import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Stamp;
import java.util.List;
import java.util.Optional;

/**
 * The object in which the installer keeps all that it must remember.
 *
 * @param version the resource version, which grows with each change
 */
public record OperatorStatus(long version, int latestRevision, List<NodeStatus> nodes) {
  /** The name of the only such object. */
  public static final Name NAME = Name.of("cluster");

  public static final Kind<OperatorStatus> KIND =
      Kind.of(
          "operator",
          status -> Metadata.of(NAME).withStamp(Stamp.of("", status.version)),
          (status, all) ->
              new OperatorStatus(all.stamp().version(), status.latestRevision, status.nodes));

  /** Replaces the records of all nodes. It is a forced apply: no version is checked. */
  public record Apply(List<NodeStatus> nodes) implements Patch<OperatorStatus> {
    @Override
    public OperatorStatus applyTo(OperatorStatus status) {
      return new OperatorStatus(status.version, status.latestRevision, nodes);
    }
  }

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
