package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The meaning of one step, for the search and the replay alike. Each thread has its own. */
public final class Stepper {
  /** Answers of {@link #peek}, where a position would be 0 or more. */
  public static final int WRITES = -1;

  static final int IDLE = -2;
  public static final int BLOCKED = -3;

  private static final int MAX_ATOMIC_CALLS = 10_000;

  /** The slots that steps have depended on, but for positions. The caller clears it. */
  public final Footprint reads = new Footprint();

  /** The fair actors that {@link #take} has woken. The caller clears it. */
  public final List<Agent> woken = new ArrayList<>();

  /** The fair actors that {@link #take} has restarted. The caller clears it. */
  public final List<Agent> restarted = new ArrayList<>();

  /** The slots that {@link #take} has reset without reading them. The caller clears it. */
  public final List<Integer> cleared = new ArrayList<>();

  private final int[] monitorValues;

  public Stepper(Program program) {
    this.monitorValues = new int[program.monitors.size()];
  }

  /** Returns the node whose call is next, or null if the actor is idle or must start a run. */
  public static @Nullable Node nextNode(Agent actor, int position) {
    int node = Position.node(position);
    if (node == 0 && actor.periodic) {
      node = actor.passes.start();
    }
    return node == 0 ? null : actor.passes.node(node);
  }

  /**
   * If the actor's next step changes nothing but its own position, returns the position after it.
   * The step of an atomic actor is its whole run.
   */
  public int peek(Agent actor, int position, StateVector vector) {
    int next = peekCall(actor, position, vector);
    for (int calls = 0; actor.atomic && next >= 0 && !Position.isBetweenRuns(next); calls++) {
      requireEnding(actor, calls);
      next = peekCall(actor, next, vector);
    }
    return next;
  }

  /** Like {@link #peek}, for one call even of an atomic actor. */
  public int peekCall(Agent actor, int position, StateVector vector) {
    Node node = nextNode(actor, position);
    if (node == null) {
      return position == Position.WOKEN ? started(actor) : IDLE;
    }
    Node.Edge edge = node.edgeIn(vector, null, reads);
    if (edge == null) {
      return actor.dormant ? IDLE : BLOCKED;
    }
    int from = position;
    if (node.action instanceof Action.Wake wake && wake.actor() == actor) {
      from |= Position.WOKEN;
    } else if (edge.writes || !(node.action instanceof Action.Invoke)) {
      return WRITES;
    }
    for (int i = 0; i < edge.updates.length; i++) {
      if (edge.updates[i].valueIn(vector, reads)
          != vector.get(node.operation.monitors[i].slot().index)) {
        return WRITES;
      }
    }
    return Position.moveTo(from, edge.next);
  }

  /**
   * Starts the actor's run or makes its next call, in place. Returns false, having changed nothing,
   * if it is idle or must wait.
   */
  public boolean take(Agent actor, StateVector vector, @Nullable Failure striking) {
    int position = vector.get(actor.slot);
    Node node = nextNode(actor, position);
    if (node == null) {
      vector.set(actor.slot, position == Position.WOKEN ? started(actor) : position);
      return position == Position.WOKEN;
    }
    Node.Edge edge = node.edgeIn(vector, striking, reads);
    if (edge == null) {
      return false;
    }
    updateMonitors(node, edge, vector);
    vector.set(actor.slot, Position.moveTo(position, edge.next));
    if (striking != null) {
      striking.cost.charge(vector);
      if (striking.struckSlot >= 0) {
        vector.set(striking.struckSlot, 1);
      }
    }
    for (Effect.Change change : edge.effect.changes()) {
      vector.set(change.slot(), change.value());
    }
    for (Agent other : edge.effect.woken()) {
      wake(other, vector);
    }
    if (node.action instanceof Action.Wake wake) {
      wake(wake.actor(), vector);
    } else if (node.action instanceof Action.Restart restart) {
      restart.group().reset(vector, reads, cleared, restarted);
    } else if (node.action instanceof Action.Crash) {
      reads.add(Program.CRASHED);
      vector.set(Program.CRASHED, 1);
    }
    return true;
  }

  public static void requireEnding(Agent actor, int calls) {
    if (calls > MAX_ATOMIC_CALLS) {
      throw actor.passes.unfit("makes over " + MAX_ATOMIC_CALLS + " calls with no other step");
    }
  }

  public static RuntimeException waitsAfterWriting(Agent actor) {
    return actor.passes.unfit("is atomic, so it cannot wait once its run has changed something");
  }

  private static int started(Agent actor) {
    return Position.moveTo(Position.IDLE, actor.passes.start());
  }

  /** All monitors see the state before the call, so none is written until all are computed. */
  private void updateMonitors(Node node, Node.Edge edge, StateVector vector) {
    Memo[] updates = edge.updates;
    for (int i = 0; i < updates.length; i++) {
      monitorValues[i] = updates[i].valueIn(vector, reads);
    }
    for (int i = 0; i < updates.length; i++) {
      vector.set(node.operation.monitors[i].slot().index, monitorValues[i]);
    }
  }

  private void wake(Agent actor, StateVector vector) {
    woken.add(actor);
    vector.set(actor.slot, vector.get(actor.slot) | Position.WOKEN);
  }
}
