package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.diagram.Relation;
import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Stepper;
import dev.podrace.explorer.internal.search.Turn;
import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.Arrays;
import java.util.function.BiPredicate;

/** Works rows out from whole states, with the same code as the plain search without lazy reads. */
final class Answers {
  private final Stepper stepper;
  private int[] pairs = new int[64];
  private int length;

  Answers(Program program) {
    this.stepper = new Stepper(program);
  }

  Row ofTest(BiPredicate<StateVector, Footprint> test, StateVector state) {
    stepper.reads.clear();
    Row.Outcome outcome = test.test(state, stepper.reads) ? Row.Outcome.TRUE : Row.Outcome.NOTHING;
    return new Row(guard(Program.CRASHED, state), outcome, Row.NO_SUCCESSORS);
  }

  Row ofTurn(Agent actor, Turn.Kind kind, StateVector state) {
    Turn turn = new Turn(stepper, actor, kind, false, state);
    Row.Outcome outcome;
    if (turn.writes.isEmpty()) {
      outcome = turn.chain.end == Stepper.BLOCKED ? Row.Outcome.BLOCKED : Row.Outcome.NOTHING;
    } else {
      boolean reads =
          kind == Turn.Kind.PLAIN && stepper.peek(actor, state.get(actor.slot), state) >= 0;
      outcome = reads ? Row.Outcome.READS : Row.Outcome.WRITES;
    }
    int[][] successors = turn.writes.isEmpty() ? Row.NO_SUCCESSORS : new int[turn.writes.size()][];
    Arrays.setAll(successors, i -> changes(actor, state, turn.writes.get(i)));
    return new Row(guard(actor.slot, state), outcome, successors);
  }

  private int[] guard(int lead, StateVector state) {
    length = 0;
    append(lead, state.get(lead));
    for (int i = 0; i < stepper.reads.size(); i++) {
      int slot = stepper.reads.slot(i);
      if (slot != lead) {
        append(slot, state.get(slot));
      }
    }
    return Arrays.copyOf(pairs, length);
  }

  /** A step sets only slots that it has read, and those of what it wakes or restarts. */
  private int[] changes(Agent actor, StateVector before, Turn.Write write) {
    StateVector after = write.after();
    length = 0;
    append(actor.slot, after.get(actor.slot));
    for (int i = 0; i < stepper.reads.size(); i++) {
      int slot = stepper.reads.slot(i);
      if (after.get(slot) != before.get(slot)) {
        append(slot, after.get(slot));
      }
    }
    write.woken().forEach(other -> append(other.slot, Relation.MARKED));
    write.restarted().forEach(other -> append(other.slot, after.get(other.slot)));
    write.cleared().forEach(slot -> append(slot, after.get(slot)));
    return Arrays.copyOf(pairs, length);
  }

  private void append(int slot, int value) {
    if (length == pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * length);
    }
    pairs[length++] = slot;
    pairs[length++] = value;
  }
}
