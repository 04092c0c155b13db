package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.IntMap;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A point in a pass: a stage, the replies since it began, and the call that comes next. */
public final class Node extends IntMap<Node.Edge> {
  /** Takes one part of the state that a call has read, for a monitor or else for itself. */
  public interface Readings {
    void accept(Object call, Optional<String> monitor, Source read);
  }

  /**
   * What follows from one reply.
   *
   * @param next the following node, or 0 at the end of the pass
   * @param updates the next value of each of the operation's monitors
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sequel(int next, Memo[] updates) {}

  /** The call with one of its effects. */
  static final class Edge extends IntMap.Entry {
    final Effect effect;
    final boolean writes;
    final int next;
    final Memo[] updates;

    private Edge(int key, Effect effect, Sequel sequel) {
      super(key);
      this.effect = effect;
      this.writes = !effect.changes().isEmpty() || !effect.woken().isEmpty();
      this.next = sequel.next;
      this.updates = sequel.updates;
    }
  }

  private static final Failure[] NO_FAULTS = {};

  public final Action action;
  public final Failure[] faults;

  final Object stage;
  final List<Interpreter.Exchange> history;
  final Operation operation;

  private final Passes owner;
  private final Map<Reply, Sequel> sequels = new HashMap<>(2);

  Node(Passes owner, Object stage, List<Interpreter.Exchange> history, Operation operation) {
    this.owner = owner;
    this.stage = stage;
    this.history = history;
    this.operation = operation;
    this.action = operation.action;
    this.faults = owner.actor.suffersFaults ? operation.faults : NO_FAULTS;
  }

  /**
   * Returns the edge taken in this state, with a fault that strikes now or has struck for good.
   * Returns null if the caller must wait.
   */
  @Nullable Edge edgeIn(StateVector vector, @Nullable Failure striking, Footprint reads) {
    int variant = 0;
    for (int i = 0; i < faults.length; i++) {
      if (faults[i] == striking) {
        variant = i + 1;
        break;
      }
      if (faults[i].hasStruckForGood(vector, reads)) {
        variant = i + 1;
      }
    }
    Failure fault = variant == 0 ? null : faults[variant - 1];
    boolean happens = fault == null || fault.takesEffect;
    int effect = happens ? operation.effectIn.valueIn(vector, reads) : 0;
    if (effect == Operation.WAITS) {
      return null;
    }
    int key = effect * (faults.length + 1) + variant;
    Edge edge = get(key);
    if (edge != null) {
      return edge;
    }
    synchronized (owner.interpreter) {
      return learn(key, happens ? operation.effect(effect) : Effect.NONE, fault);
    }
  }

  void forEachReading(Readings readings) {
    operation
        .effectIn
        .asked()
        .forEach(read -> readings.accept(action.call(), Optional.empty(), read));
    for (Sequel sequel : sequels.values()) {
      for (int i = 0; i < sequel.updates.length; i++) {
        Optional<String> monitor = Optional.of(operation.monitors[i].slot().name());
        sequel.updates[i].asked().forEach(read -> readings.accept(action.call(), monitor, read));
      }
    }
  }

  private Edge learn(int key, Effect real, @Nullable Failure fault) {
    Edge edge = get(key);
    if (edge == null) {
      owner.interpreter.stepsLearnt++;
      Effect effect = fault == null ? real : new Effect(fault.reply, real.changes(), real.woken());
      edge = new Edge(key, effect, sequels.computeIfAbsent(effect.reply(), this::sequelOf));
      put(edge);
    }
    return edge;
  }

  private Sequel sequelOf(Reply reply) {
    int next = action instanceof Action.Crash ? 0 : owner.nodeAfter(this, reply);
    Memo[] updates = new Memo[operation.monitors.length];
    Arrays.setAll(
        updates, i -> operation.monitors[i].update().after(owner.actor.name, action.call(), reply));
    return new Sequel(next, updates);
  }
}
