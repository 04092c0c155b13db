package dev.podrace.model.controlplane.installer;

/**
 * The installer's record of one node. Revisions count from 1, and 0 stands for none.
 *
 * @param currentRevision the last revision that was seen ready there
 * @param targetRevision the revision that is being installed there
 * @param lastFailedRevision the revision whose static pod failed there, until another is ready
 */
public record NodeStatus(
    String node, int currentRevision, int targetRevision, int lastFailedRevision) {
  /** Returns the record of a node that runs this revision, with nothing under way. */
  public static NodeStatus at(String node, int revision) {
    return new NodeStatus(node, revision, 0, 0);
  }

  /** Says whether it has a target. */
  public boolean inProgress() {
    return targetRevision != 0;
  }

  /** Returns a copy with this target. */
  public NodeStatus targeting(int revision) {
    return new NodeStatus(node, currentRevision, revision, lastFailedRevision);
  }

  NodeStatus failed() {
    return new NodeStatus(node, currentRevision, 0, targetRevision);
  }
}
