package dev.podrace.explorer.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a model, taken a move at a time. */
public final class Run {
  /** What a move did. An actor that starts its run makes no call. */
  public record Taken(@Nullable Object call, Reply reply, boolean writes) {}

  public final StateVector vector;

  private final Stepper stepper;
  private final List<Move> moves = new ArrayList<>();

  public Run(Program program) {
    this.vector = program.initialVector();
    this.stepper = new Stepper(program);
  }

  public List<Move> moves() {
    return Collections.unmodifiableList(moves);
  }

  public boolean canTake(Move move) {
    Agent actor = move.actor();
    Node node = Stepper.nextNode(actor, vector.get(actor.slot));
    Failure fault = move.fault();
    if (fault != null
        && (node == null
            || !List.of(node.faults).contains(fault)
            || !fault.canStrike(vector, stepper.reads))) {
      return false;
    }
    Cost cost = costToBegin(actor);
    return (cost == null || cost.isAffordable(vector, stepper.reads))
        && stepper.take(actor, vector.copy(), fault);
  }

  public Taken take(Move move) {
    Agent actor = move.actor();
    Failure fault = move.fault();
    Node node = Stepper.nextNode(actor, vector.get(actor.slot));
    Reply reply =
        node == null
            ? Reply.NOTHING
            : requireNonNull(node.edgeIn(vector, fault, stepper.reads)).effect.reply();
    boolean writes = fault != null || stepper.peekCall(actor, vector.get(actor.slot), vector) < 0;
    Cost cost = costToBegin(actor);
    if (cost != null) {
      cost.charge(vector);
    }
    if (!stepper.take(actor, vector, fault)) {
      throw new IllegalStateException("'" + actor + "' cannot take step " + (moves.size() + 1));
    }
    moves.add(move);
    return new Taken(node == null ? null : node.action.call(), reply, writes);
  }

  private @Nullable Cost costToBegin(Agent actor) {
    return Position.isBetweenRuns(vector.get(actor.slot)) ? actor.cost : null;
  }
}
