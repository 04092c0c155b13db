package dev.podrace.model.controlplane.installer;

import java.util.List;

/** Holds the operator's status. Each operation is atomic, under its monitor. */
public final class InMemoryOperator implements OperatorApi {
  private OperatorStatus status;
  private Runnable listener = () -> {};

  /** Creates a server that holds this status. */
  public InMemoryOperator(OperatorStatus status) {
    this.status = status;
  }

  @Override
  public synchronized OperatorStatus get() {
    return status;
  }

  @Override
  public synchronized void apply(List<NodeStatus> nodes) {
    if (!nodes.equals(status.nodes())) {
      set(status.latestRevision(), nodes);
    }
  }

  @Override
  public synchronized void publishRevision(int revision) {
    if (revision > status.latestRevision()) {
      set(revision, status.nodes());
    }
  }

  @Override
  public synchronized void onChanged(Runnable listener) {
    this.listener = listener;
  }

  private void set(int latestRevision, List<NodeStatus> nodes) {
    status = new OperatorStatus(status.version() + 1, latestRevision, nodes);
    listener.run();
  }
}
