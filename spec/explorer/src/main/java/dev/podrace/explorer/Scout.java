package dev.podrace.explorer;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's part in a search: it checks stored states and fills blocks with successors. */
final class Scout {
  private final Model model;
  private final StateStore store;
  private final Expander expander;
  private final Property[] invariants;
  private final Goal[] goals;
  private final @Nullable Memo end;

  /** For each invariant, the slots that its latest verdict may have depended on, modulo 64. */
  private final long[] readBy;

  // The state at hand, in both forms.
  private final int[] vector;
  private long[] packed = {};

  private long[] successor = {};

  /** The slots that have changed since a state was last expanded, modulo 64. */
  private long unexpanded = -1;

  /** The same, since a state last kept every invariant. */
  private long unchecked = -1;

  Scout(
      Model model,
      StateStore store,
      List<Property> invariants,
      boolean lazyReads,
      @Nullable Memo end) {
    this.model = model;
    this.store = store;
    this.expander = new Expander(model, lazyReads);
    this.invariants = invariants.toArray(Property[]::new);
    this.goals = model.goals.stream().filter(Goal::testsStates).toArray(Goal[]::new);
    this.end = end;
    this.readBy = new long[invariants.size()];
    this.vector = new int[store.slots()];
    Arrays.fill(readBy, -1);
  }

  void fill(Block block, int from, int to) {
    if (packed.length < store.words()) {
      packed = Arrays.copyOf(packed, store.words());
      successor = new long[store.words()];
    }
    block.begin(from);
    Expander.Sink sink = (next, moved, disturbed) -> add(block, next, moved, disturbed);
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
    long changed = store.moveTo(state, packed, vector);
    unexpanded |= changed;
    unchecked |= changed;
    for (Goal goal : goals) {
      goal.visit(vector);
    }
    String broken = brokenInvariant();
    if (broken != null || (end != null && end.valueIn(vector) != 0)) {
      return broken;
    }
    expander.expand(vector, unexpanded, sink);
    unexpanded = 0;
    return expander.isDeadlocked() ? Model.NO_DEADLOCK : null;
  }

  private void add(Block block, int[] next, long moved, boolean disturbed) {
    successor[0] = packed[0];
    for (int i = 1; i < packed.length; i++) {
      successor[i] = packed[i];
    }
    store.layout.repack(vector, next, expander.touched, successor);
    block.addSuccessor(successor, StateGraph.label(expander.mover, moved, disturbed));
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
