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

  /** For each invariant, the slots that its latest verdict may have depended on, modulo 64. */
  private final long[] readBy;

  private final int[] vector;

  /** The slots that have changed since a state last kept every invariant, modulo 64. */
  private long unchecked = -1;

  Scout(
      Model model,
      StateStore store,
      List<Property> invariants,
      boolean lazyReads,
      @Nullable Memo end) {
    this.model = model;
    this.expander = new Expander(model, store, lazyReads);
    this.invariants = invariants.toArray(Property[]::new);
    this.goals = model.goals.stream().filter(Goal::testsStates).toArray(Goal[]::new);
    this.end = end;
    this.readBy = new long[invariants.size()];
    this.vector = expander.from;
    Arrays.fill(readBy, -1);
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
    for (int i = 0; i < readBy.length; i++) {
      if ((readBy[i] & unchecked) != 0) {
        boolean holds = invariants[i].holdsIn(vector);
        readBy[i] = holds ? invariants[i].test().reads : -1;
        if (!holds) {
          return invariants[i].rule();
        }
      }
    }
    unchecked = 0;
    return null;
  }
}
