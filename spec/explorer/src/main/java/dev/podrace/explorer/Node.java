package dev.podrace.explorer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A point in a pass: a stage, the replies since it began, and the call that comes next. */
final class Node extends IntMap<Node.Edge> {
  /**
   * What follows from one reply.
   *
   * @param next the following node, or 0 at the end of the pass
   * @param updates the next value of each of the operation's monitors
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sequel(@Nullable Event event, int next, Memo[] updates) {}

  /** The call, taken in one state of its object. It has no event if the caller must wait. */
  static final class Edge extends IntMap.Entry {
    final @Nullable Event event;
    final int next;
    final Memo[] updates;
    final int state;
    final Actor[] woken;

    private Edge(int key, Sequel sequel, int state, Set<Actor> woken) {
      super(key);
      this.event = sequel.event;
      this.next = sequel.next;
      this.updates = sequel.updates;
      this.state = state;
      this.woken = woken.isEmpty() ? NOBODY : woken.toArray(NOBODY);
    }
  }

  private static final Actor[] NOBODY = {};
  private static final Fault[] NO_FAULTS = {};
  private static final Sequel BLOCKED = new Sequel(null, 0, new Memo[0]);

  final int id;
  final Object stage;
  final List<Interpreter.Exchange> history;
  final Operation operation;
  final Action action;
  final Fault[] faults;

  /** The slot of the object that is called, or -1. */
  final int objectSlot;

  private final Passes owner;
  private final Map<Reply, Sequel> sequels = new HashMap<>(2);

  Node(
      Passes owner, int id, Object stage, List<Interpreter.Exchange> history, Operation operation) {
    this.owner = owner;
    this.id = id;
    this.stage = stage;
    this.history = history;
    this.operation = operation;
    this.action = operation.action;
    this.faults = owner.suffersFaults ? operation.faults : NO_FAULTS;
    this.objectSlot = action instanceof Action.Invoke invoke ? invoke.object().slot : -1;
  }

  /** Returns the edge taken in this state, with a fault that strikes now or has struck for good. */
  Edge edgeIn(int[] vector, @Nullable Fault striking, Footprint reads) {
    int variant = 0;
    for (int i = 0; i < faults.length; i++) {
      Fault fault = faults[i];
      if (fault == striking) {
        variant = i + 1;
        break;
      }
      if (fault.hasStruckForGood(vector, reads)) {
        variant = i + 1;
      }
    }
    int state = 0;
    if (objectSlot >= 0) {
      reads.add(objectSlot);
      state = vector[objectSlot];
    }
    int key = state * (faults.length + 1) + variant;
    Edge edge = get(key);
    return edge != null ? edge : learn(key, state, variant == 0 ? null : faults[variant - 1]);
  }

  private Edge learn(int key, int state, @Nullable Fault fault) {
    synchronized (owner.interpreter) {
      Edge edge = get(key);
      if (edge == null) {
        owner.interpreter.stepsLearnt++;
        Shared.Effect effect = operation.effectIn(state, fault);
        edge =
            effect == null
                ? new Edge(key, BLOCKED, 0, Set.of())
                : new Edge(
                    key,
                    sequels.computeIfAbsent(effect.reply(), this::sequelOf),
                    effect.state(),
                    effect.woken());
        put(edge);
      }
      return edge;
    }
  }

  private Sequel sequelOf(Reply reply) {
    Event event = new Event(owner.actor, action.call(), reply.value, reply.error);
    int next = action instanceof Action.Crash ? 0 : owner.nodeAfter(this, reply);
    Memo[] updates = new Memo[operation.monitors.length];
    Arrays.setAll(updates, i -> operation.monitors[i].after(event));
    return new Sequel(event, next, updates);
  }
}
