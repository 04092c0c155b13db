package dev.podrace.explorer.internal.search;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Failure;
import dev.podrace.explorer.internal.replay.Node;
import dev.podrace.explorer.internal.replay.Position;
import dev.podrace.explorer.internal.replay.ReadChain;
import dev.podrace.explorer.internal.replay.Stepper;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one actor can do from one state, worked out a call at a time. */
public final class Turn {
  /** Which of the actor's writes are meant. */
  public enum Kind {
    /** The write at the end of a fair actor's chain. */
    PLAIN,
    /** Those in which a fault strikes one of a fair actor's calls. */
    FAILING,
    DISTURBANCE
  }

  /**
   * A step, or an atomic run, that makes a successor.
   *
   * @param reads how far along its chain the actor went first
   * @param calls for each call, the fault that strikes it
   * @param woken the other actors that it wakes and does not restart
   * @param restarted the other actors that it restarts
   * @param cleared the slots of the objects that it restarts
   */
  public record Write(
      int reads,
      List<@Nullable Failure> calls,
      StateVector after,
      List<Agent> woken,
      List<Agent> restarted,
      List<Integer> cleared) {}

  public final ReadChain chain;

  /** The slots that the chain alone depends on, modulo 64. */
  final long readByChain;

  public final List<Write> writes = new ArrayList<>();

  private final Stepper stepper;
  private final Agent actor;
  private final boolean mayStrike;
  private final List<@Nullable Failure> calls = new ArrayList<>();
  private int reads;

  /** Leaves in the stepper's footprint all that the turn depends on, but the actor's position. */
  public Turn(Stepper stepper, Agent actor, Kind kind, boolean lazyReads, StateVector from) {
    this.stepper = stepper;
    this.actor = actor;
    this.mayStrike = kind == Kind.FAILING;
    stepper.reads.clear();
    if (kind == Kind.DISTURBANCE) {
      boolean affordable = requireNonNull(actor.cost).isAffordable(from, stepper.reads);
      this.chain = ReadChain.none(actor, Position.IDLE);
      this.readByChain = 0;
      if (affordable && stepper.peek(actor, Position.IDLE, from) == Stepper.WRITES) {
        begin(0, Position.IDLE, from);
      }
      return;
    }
    this.chain =
        lazyReads
            ? ReadChain.follow(stepper, actor, from)
            : mayStrike
                ? ReadChain.none(actor, from.get(actor.slot))
                : ReadChain.stay(stepper, actor, from);
    this.readByChain = stepper.reads.mask();
    if (mayStrike) {
      for (int i = 0; i <= chain.length; i++) {
        if (mayFail(chain.positions[i])) {
          begin(i, chain.positions[i], from);
        }
      }
    } else if (chain.end == Stepper.WRITES) {
      begin(chain.length, chain.positions[chain.length], from);
    }
  }

  private boolean mayFail(int position) {
    Node node = Stepper.nextNode(actor, position);
    return actor.atomic
        ? node != null || position == Position.WOKEN
        : node != null && node.faults.length > 0;
  }

  private void begin(int readsFirst, int position, StateVector from) {
    reads = readsFirst;
    calls.clear();
    stepper.woken.clear();
    stepper.restarted.clear();
    stepper.cleared.clear();
    StateVector vector = from.copy();
    vector.set(actor.slot, position);
    if (actor.cost != null) {
      actor.cost.charge(vector);
    }
    run(vector, false);
  }

  /** Takes the actor's step, or the rest of its atomic run, once for each way that it can fail. */
  private void run(StateVector vector, boolean hasFailed) {
    do {
      Node node = mayStrike ? Stepper.nextNode(actor, vector.get(actor.slot)) : null;
      if (node != null) {
        for (Failure fault : node.faults) {
          if (fault.canStrike(vector, stepper.reads)) {
            strike(fault, vector.copy());
          }
        }
      }
      if (mayStrike && !actor.atomic) {
        return;
      }
      if (!stepper.take(actor, vector, null)) {
        // A disturbance or a fault need not happen, but a fair actor was counted on to write.
        if (!mayStrike && actor.cost == null) {
          throw Stepper.waitsAfterWriting(actor);
        }
        return;
      }
      calls.add(null);
      Stepper.requireEnding(actor, calls.size());
    } while (actor.isInsideAtomicRun(vector));
    if (hasFailed || !mayStrike) {
      finish(vector);
    }
  }

  private void strike(Failure fault, StateVector vector) {
    int callsBefore = calls.size();
    int woken = stepper.woken.size();
    int restarted = stepper.restarted.size();
    int cleared = stepper.cleared.size();
    if (stepper.take(actor, vector, fault)) {
      calls.add(fault);
      if (actor.isInsideAtomicRun(vector)) {
        run(vector, true);
      } else {
        finish(vector);
      }
    }
    truncate(calls, callsBefore);
    truncate(stepper.woken, woken);
    truncate(stepper.restarted, restarted);
    truncate(stepper.cleared, cleared);
  }

  private static void truncate(List<?> list, int size) {
    list.subList(size, list.size()).clear();
  }

  private void finish(StateVector after) {
    List<Agent> woken = others(stepper.woken);
    woken.removeAll(stepper.restarted);
    writes.add(
        new Write(
            reads,
            new ArrayList<>(calls),
            after,
            woken,
            others(stepper.restarted),
            List.copyOf(stepper.cleared)));
  }

  private List<Agent> others(List<Agent> actors) {
    List<Agent> others = new ArrayList<>(actors.size() > 1 ? new LinkedHashSet<>(actors) : actors);
    others.remove(actor);
    return others;
  }
}
