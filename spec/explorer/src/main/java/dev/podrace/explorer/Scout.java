package dev.podrace.explorer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's part in a search: it checks stored states and fills blocks with successors. */
final class Scout {
  private final Model model;
  private final Expander expander;
  private final Property[] invariants;
  private final Goal[] goals;
  private final @Nullable Memo end;

  /** What the invariants' latest verdicts may have depended on. */
  private final Readers readers;

  private final int[] vector;

  /** The slots that have changed since a state last kept every invariant, modulo 64. */
  private long unchecked = -1;

  Scout(Model model, Expander expander, List<Property> invariants, @Nullable Memo end) {
    this.model = model;
    this.expander = expander;
    this.invariants = invariants.toArray(Property[]::new);
    this.goals = model.goals.stream().filter(Goal::testsStates).toArray(Goal[]::new);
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
    return expander.isDeadlocked() ? Model.NO_DEADLOCK : null;
  }

  private @Nullable String brokenInvariant() {
    if (vector[model.crashedSlot] != 0) {
      return Model.NO_CRASH;
    }
    for (int group = 0; group < Readers.wordsFor(invariants.length); group++) {
      for (long rest = readers.of(group, unchecked); rest != 0; rest &= rest - 1) {
        int index = group * Long.SIZE + Long.numberOfTrailingZeros(rest);
        Property invariant = invariants[index];
        if (!invariant.holdsIn(vector)) {
          return invariant.rule();
        }
        readers.set(index, invariant.test().reads);
      }
    }
    unchecked = 0;
    return null;
  }
}
