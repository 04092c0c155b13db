package dev.podrace.model.port;

/** What the node's own sensors say. */
@FunctionalInterface
public interface NodeMonitor {
  /** Returns how the node is now. */
  NodeState read();
}
