package dev.podrace.explorer;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's part in a search: it checks stored states and fills blocks with successors. */
final class Scout {
  private final Model model;
  private final Expander expander;
  private final Property[] invariants;
  private final Goal[] goals;
  private final @Nullable Memo end;

  /** For each 64 invariants, what their latest verdicts may have depended on. */
  private final Readers[] readers;

  private final int[] vector;

  /** The slots that have changed since a state last kept every invariant, modulo 64. */
  private long unchecked = -1;

  Scout(Model model, Expander expander, List<Property> invariants, @Nullable Memo end) {
    this.model = model;
    this.expander = expander;
    this.invariants = invariants.toArray(Property[]::new);
    this.goals = model.goals.stream().filter(Goal::testsStates).toArray(Goal[]::new);
    this.end = end;
    this.readers = new Readers[(invariants.size() + Long.SIZE - 1) / Long.SIZE];
    this.vector = expander.from;
    Arrays.setAll(
        readers, i -> new Readers(Math.min(Long.SIZE, invariants.size() - i * Long.SIZE)));
  }

  void fill(Block block, int from, int to) {
    block.begin(from);
    Expander.Sink sink =
        (next, moved, disturbed) ->
            block.addSuccessor(next, StateGraph.label(expander.mover, moved, disturbed));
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
    return expander.isDeadlocked() ? Model.NO_DEADLOCK : null;
  }

  private @Nullable String brokenInvariant() {
    if (vector[model.crashedSlot] != 0) {
      return Model.NO_CRASH;
    }
    for (int group = 0; group < readers.length; group++) {
      for (long rest = readers[group].of(unchecked); rest != 0; rest &= rest - 1) {
        int index = Long.numberOfTrailingZeros(rest);
        Property invariant = invariants[group * Long.SIZE + index];
        if (!invariant.holdsIn(vector)) {
          return invariant.rule();
        }
        readers[group].set(index, invariant.test().reads);
      }
    }
    unchecked = 0;
    return null;
  }
}
