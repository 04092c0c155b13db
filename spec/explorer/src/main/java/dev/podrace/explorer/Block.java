package dev.podrace.explorer;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of consecutive states, expanded by one thread against a store that stands still. Blocks are
 * merged in order, so the numbering of states does not depend on the number of threads.
 */
final class Block implements Expander.Sink {
  static final int SIZE = 128;

  // Each successor is a header, and then its packed form if it was not in the store.
  private static final long DISTURBED = 1L << 32;
  private static final long NEW = 1L << 33;

  /** The first state that breaks a safety rule, or -1. Later states are not expanded. */
  int brokenState;

  @Nullable String brokenRule;
  long transitions;

  private final Model model;
  private final StateGraph graph;
  private final StateStore store;
  private final Property[] invariants;
  private final @Nullable Memo end;
  private final long everyActor;
  private final int[] vector;
  private final int[] previous;
  private final int[] ends = new int[SIZE];
  private final boolean[] allAtRest = new boolean[SIZE];
  private long[] packed = {};
  private long[] successor = {};
  private long[] output = new long[SIZE];
  private int length;
  private int first;
  private int count;

  Block(Model model, StateGraph graph, List<Property> invariants, @Nullable Memo end) {
    this.model = model;
    this.end = end;
    this.graph = graph;
    this.store = graph.store;
    this.invariants = invariants.toArray(Property[]::new);
    this.everyActor = model.fairActors.stream().mapToLong(actor -> actor.bit).sum();
    this.vector = new int[store.slots()];
    this.previous = new int[store.slots()];
  }

  void expand(Expander expander, int from, int to) {
    first = from;
    length = 0;
    transitions = 0;
    brokenState = -1;
    brokenRule = null;
    packed = new long[store.words()];
    successor = new long[store.words()];
    for (count = 0; first + count < to; count++) {
      store.load(first + count, packed, vector);
      for (Goal goal : model.goals) {
        goal.visit(vector);
      }
      brokenRule = brokenInvariant();
      if (end != null && end.valueIn(vector) != 0) {
        ends[count] = length;
      } else if (brokenRule == null) {
        allAtRest[count] = expander.expand(vector, this) == everyActor;
        ends[count] = length;
        brokenRule = expander.isDeadlocked() ? Model.NO_DEADLOCK : null;
      }
      if (brokenRule != null) {
        brokenState = first + count;
        return;
      }
    }
  }

  @Override
  public void accept(int[] next, long moved, boolean disturbed) {
    transitions++;
    System.arraycopy(packed, 0, successor, 0, packed.length);
    store.layout.repack(vector, next, successor);
    if (length + successor.length >= output.length) {
      output = Arrays.copyOf(output, 2 * (length + successor.length));
    }
    int hash = StateStore.hash(successor);
    int known = store.find(successor, 0, hash);
    long flags = disturbed ? DISTURBED : 0;
    if (known >= 0) {
      output[length++] = flags | known;
    } else {
      output[length++] = flags | NEW | Integer.toUnsignedLong(hash);
      System.arraycopy(successor, 0, output, length, successor.length);
      length += successor.length;
    }
  }

  void merge(boolean keepEdges) {
    int at = 0;
    for (int i = 0; i < count; i++) {
      int state = first + i;
      boolean mayStay = allAtRest[i];
      while (at < ends[i]) {
        long header = output[at++];
        int target = (int) header;
        if ((header & NEW) != 0) {
          target = graph.add(state, output, at, (int) header);
          at += successor.length;
        }
        mayStay |= target == state;
        if (keepEdges && target != state) {
          graph.addEdge(target, (header & DISTURBED) != 0);
        }
      }
      if (keepEdges) {
        graph.finishState();
        graph.mayStay.set(state, mayStay);
      }
    }
  }

  private @Nullable String brokenInvariant() {
    if (vector[model.crashedSlot] != 0) {
      return Model.NO_CRASH;
    }
    // The state before this one in the block kept every invariant.
    long changed = Stepper.difference(previous, vector);
    System.arraycopy(vector, 0, previous, 0, vector.length);
    for (Property invariant : invariants) {
      if ((count == 0 || (invariant.test().reads & changed) != 0) && !invariant.holdsIn(vector)) {
        return invariant.rule();
      }
    }
    return null;
  }
}
