package dev.podrace.explorer.internal.search;

import dev.podrace.explorer.internal.replay.Goal;
import dev.podrace.explorer.internal.replay.Memo;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's part in a search: it checks stored states and fills blocks with successors. */
final class Scout {
  private final Footprint reads = new Footprint();
  private final Expander expander;
  private final Property[] invariants;
  private final Goal[] goals;
  private final @Nullable Memo end;

  /** What the invariants' latest verdicts may have depended on. */
  private final Readers readers;

  private final StateVector vector;

  /** The slots that have changed since a state last kept every invariant, modulo 64. */
  private long unchecked = -1;

  Scout(Program program, Expander expander, List<Property> invariants, @Nullable Memo end) {
    this.expander = expander;
    this.invariants = invariants.toArray(Property[]::new);
    this.goals = program.goals.stream().filter(Goal::testsStates).toArray(Goal[]::new);
    this.end = end;
    this.readers = new Readers(invariants.size());
    this.vector = expander.from;
  }

  void fill(Block block, int from, int to) {
    block.begin(from);
    Expander.Sink sink = block::addSuccessor;
    for (int state = from; state < to; state++) {
      String broken = visit(state, sink);
      if (broken != null) {
        block.breakOff(broken);
        return;
      }
      block.finishState();
    }
  }

  /** Returns the rule that the state breaks, if any. */
  private @Nullable String visit(int state, Expander.Sink sink) {
    unchecked |= expander.moveTo(state);
    for (Goal goal : goals) {
      goal.visit(vector);
    }
    String broken = brokenInvariant();
    if (broken != null || (end != null && end.valueIn(vector) != 0)) {
      return broken;
    }
    expander.expand(sink);
    return expander.isDeadlocked() ? Program.NO_DEADLOCK : null;
  }

  private @Nullable String brokenInvariant() {
    if (vector.get(Program.CRASHED) != 0) {
      return Program.NO_CRASH;
    }
    for (int group = 0; group < Readers.wordsFor(invariants.length); group++) {
      for (long rest = readers.of(group, unchecked); rest != 0; rest &= rest - 1) {
        int index = group * Long.SIZE + Long.numberOfTrailingZeros(rest);
        Property invariant = invariants[index];
        reads.clear();
        if (invariant.test().valueIn(vector, reads) == 0) {
          return invariant.rule();
        }
        readers.set(index, reads.mask());
      }
    }
    unchecked = 0;
    return null;
  }
}
