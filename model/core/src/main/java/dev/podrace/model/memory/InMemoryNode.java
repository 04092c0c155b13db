package dev.podrace.model.memory;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.NodeState;

/** A node's sensors, which say what they have been told. */
public final class InMemoryNode implements NodeStrains {
  private volatile NodeState state;

  /** Creates sensors that say this. */
  public InMemoryNode(NodeState state) {
    this.state = state;
  }

  @Override
  public NodeState read() {
    return state;
  }

  @Override
  public synchronized void exhaust(PodUid pod) {
    state =
        new NodeState(
            Lists.plus(state.pressing(), pod),
            state.overStorageLimit(),
            state.unfit(),
            state.shuttingDown());
  }

  @Override
  public synchronized void exceedStorageLimit(PodUid pod) {
    state =
        new NodeState(
            state.pressing(),
            Lists.plus(state.overStorageLimit(), pod),
            state.unfit(),
            state.shuttingDown());
  }

  @Override
  public synchronized void refuse(PodUid pod, PodEvent.Reason reason) {
    state =
        new NodeState(
            state.pressing(),
            state.overStorageLimit(),
            PersistentMap.copyOf(state.unfit()).with(pod, reason),
            state.shuttingDown());
  }

  @Override
  public synchronized void setShuttingDown(boolean shuttingDown) {
    state = new NodeState(state.pressing(), state.overStorageLimit(), state.unfit(), shuttingDown);
  }
}
