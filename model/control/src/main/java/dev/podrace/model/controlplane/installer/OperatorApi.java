package dev.podrace.model.controlplane.installer;

import java.util.List;

/**
 * The API server, as far as it holds the operator's status. Any call may throw {@link
 * dev.podrace.model.port.PortException}.
 */
public interface OperatorApi {
  /** Reads the status live. */
  OperatorStatus get();

  /** Replaces the records of all nodes. It is a forced apply: no version is checked. */
  void apply(List<NodeStatus> nodes);

  /** Makes a revision the latest, unless a later one is. */
  void publishRevision(int revision);

  /** Sets what to call when the status changes. */
  void onChanged(Runnable listener);
}
