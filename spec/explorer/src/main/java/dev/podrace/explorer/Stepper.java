package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The meaning of one step, for the search and the replay alike. Each thread has its own. */
final class Stepper {
  /** Answers of {@link #peek}, where a position would be 0 or more. */
  static final int WRITES = -1;

  static final int IDLE = -2;
  static final int BLOCKED = -3;

  private static final int MAX_ATOMIC_CALLS = 10_000;

  /** The slots that steps have depended on, but for positions. The caller clears it. */
  final Footprint reads = new Footprint();

  /** The fair actors that {@link #take} has woken. The caller clears it. */
  final List<Actor> woken = new ArrayList<>();

  /** The fair actors that {@link #take} has restarted. The caller clears it. */
  final List<Actor> restarted = new ArrayList<>();

  private final Model model;
  private final int[] monitorValues;

  Stepper(Model model) {
    this.model = model;
    this.monitorValues = new int[model.monitors.size()];
  }

  /** Returns the node whose call is next, or null if the actor is idle or must start a run. */
  static @Nullable Node nextNode(Actor actor, int position) {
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
  int peek(Actor actor, int position, int[] vector) {
    int next = peekCall(actor, position, vector);
    for (int calls = 0; actor.atomic && next >= 0 && !Position.isBetweenRuns(next); calls++) {
      requireEnding(actor, calls);
      next = peekCall(actor, next, vector);
    }
    return next;
  }

  /** Like {@link #peek}, for one call even of an atomic actor. */
  int peekCall(Actor actor, int position, int[] vector) {
    Node node = nextNode(actor, position);
    if (node == null) {
      return position == Position.WOKEN ? started(actor) : IDLE;
    }
    Node.Edge edge = node.edgeIn(vector, null, reads);
    int from = position;
    if (node.objectSlot >= 0) {
      if (edge.event == null) {
        return BLOCKED;
      }
      if (edge.state != vector[node.objectSlot] || edge.woken.length > 0) {
        return WRITES;
      }
    } else if (node.action instanceof Action.Wake wake && wake.actor() == actor) {
      from |= Position.WOKEN;
    } else {
      return WRITES;
    }
    for (int i = 0; i < edge.updates.length; i++) {
      if (edge.updates[i].valueIn(vector, reads) != vector[node.operation.monitors[i].slot]) {
        return WRITES;
      }
    }
    return Position.moveTo(from, edge.next);
  }

  /**
   * Starts the actor's run or makes its next call, in place. Returns false, having changed nothing,
   * if it is idle or must wait.
   */
  boolean take(Actor actor, int[] vector, @Nullable Fault striking) {
    int position = vector[actor.slot];
    Node node = nextNode(actor, position);
    if (node == null) {
      vector[actor.slot] = position == Position.WOKEN ? started(actor) : position;
      return position == Position.WOKEN;
    }
    Node.Edge edge = node.edgeIn(vector, striking, reads);
    if (edge.event == null) {
      return false;
    }
    updateMonitors(node, edge, vector);
    vector[actor.slot] = Position.moveTo(position, edge.next);
    if (striking != null) {
      striking.cost.charge(vector);
      if (striking.struckSlot >= 0) {
        vector[striking.struckSlot] = 1;
      }
    }
    if (node.objectSlot >= 0) {
      vector[node.objectSlot] = edge.state;
      for (Actor other : edge.woken) {
        wake(other, vector);
      }
    } else if (node.action instanceof Action.Wake wake) {
      wake(wake.actor(), vector);
    } else if (node.action instanceof Action.Restart restart) {
      restarted.addAll(restart.group().reset(vector, reads));
    } else {
      reads.add(model.crashedSlot);
      vector[model.crashedSlot] = 1;
    }
    return true;
  }

  static void requireEnding(Actor actor, int calls) {
    if (calls > MAX_ATOMIC_CALLS) {
      throw new ModelException(
          "actor '" + actor + "' makes over " + MAX_ATOMIC_CALLS + " calls with no other step");
    }
  }

  static ModelException waitsAfterWriting(Actor actor) {
    return new ModelException(
        "actor '" + actor + "' is atomic, so it cannot wait once its run has changed something");
  }

  private static int started(Actor actor) {
    return Position.moveTo(Position.IDLE, actor.passes.start());
  }

  /** All monitors see the state before the call, so none is written until all are computed. */
  private void updateMonitors(Node node, Node.Edge edge, int[] vector) {
    Memo[] updates = edge.updates;
    for (int i = 0; i < updates.length; i++) {
      monitorValues[i] = updates[i].valueIn(vector, reads);
    }
    for (int i = 0; i < updates.length; i++) {
      vector[node.operation.monitors[i].slot] = monitorValues[i];
    }
  }

  private void wake(Actor actor, int[] vector) {
    woken.add(actor);
    vector[actor.slot] |= Position.WOKEN;
  }
}
