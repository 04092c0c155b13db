package dev.podrace.model.controlplane.installer;

import dev.podrace.model.pod.PodPhase;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/**
 * Decides a rollout's next move.
 *
 * @param members the member of each node of the status, by the node's name
 * @param installerPod the phase of the pod for the node in progress and its target, if there is one
 */
record Rollout(
    OperatorStatus status, Map<String, Member> members, Optional<PodPhase> installerPod) {
  /** What one pass does. */
  sealed interface Move {}

  record Wait() implements Move {}

  /** Changes the record of one node. */
  record Write(NodeStatus node) implements Move {}

  record StartInstaller(NodeStatus node) implements Move {}

  record DeleteInstaller() implements Move {}

  Move next() {
    return status.inProgress().map(this::follow).orElseGet(this::pick);
  }

  private Move pick() {
    int latest = status.latestRevision();
    if (status.nodes().stream().anyMatch(node -> node.lastFailedRevision() == latest)) {
      return new Wait(); // A revision that has failed on one node goes to no other.
    }
    return status.nodes().stream()
        .filter(node -> node.currentRevision() < latest && canSpare(node))
        .min(
            Comparator.comparing((NodeStatus node) -> node.lastFailedRevision() == 0)
                .thenComparingInt(node -> memberOf(node).revision())
                .thenComparingInt(NodeStatus::currentRevision))
        .<Move>map(node -> new Write(node.targeting(latest)))
        .orElseGet(Wait::new);
  }

  private Move follow(NodeStatus node) {
    if (node.targetRevision() < status.latestRevision()) {
      return installerPod.filter(phase -> !phase.isTerminal()).isPresent()
          ? new DeleteInstaller()
          : new Write(node.targeting(status.latestRevision()));
    }
    if (installerPod.isEmpty()) {
      // Another member may have gone down since this node was picked. This is the last look.
      return canSpare(node) ? new StartInstaller(node) : new Write(node.targeting(0));
    }
    return switch (installerPod.get()) {
      case PENDING, RUNNING -> new Wait();
      case FAILED -> new DeleteInstaller(); // A later pass starts another.
      case SUCCEEDED -> finish(node, memberOf(node));
    };
  }

  private static Move finish(NodeStatus node, Member member) {
    if (member.revision() != node.targetRevision()) {
      return new Wait();
    }
    return switch (member.health()) {
      case READY -> new Write(NodeStatus.at(node.node(), node.targetRevision()));
      case FAILED -> new Write(node.failed());
      case PENDING -> new Wait();
    };
  }

  /** Installing takes a member down, which costs nothing if it is down already. */
  private boolean canSpare(NodeStatus node) {
    return !memberOf(node).isReady()
        || status.nodes().stream().allMatch(each -> memberOf(each).isReady());
  }

  private Member memberOf(NodeStatus node) {
    return members.getOrDefault(node.node(), Member.MISSING);
  }
}
