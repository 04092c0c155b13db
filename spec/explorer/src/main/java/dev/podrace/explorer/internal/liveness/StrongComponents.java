package dev.podrace.explorer.internal.liveness;

import static dev.podrace.explorer.internal.state.Pairs.high;
import static dev.podrace.explorer.internal.state.Pairs.low;

import dev.podrace.explorer.internal.search.Edges;
import dev.podrace.explorer.internal.search.StateGraph;
import dev.podrace.explorer.internal.state.IntList;
import dev.podrace.explorer.internal.state.Pairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** Finds the places where a run can go on for ever, by Tarjan's algorithm without recursion. */
public final class StrongComponents {
  /** A state on the current path. */
  private static final class Frame {
    int state;
    int number;
    int firstPending;

    /**
     * The actors that can write in this state and in the open ones found from it, and that leave
     * the component whenever they do. An actor with no edge is at rest.
     */
    long starved;
  }

  /** The actors that share a label are known to starve only in a component with no edge. */
  private static final long LATE_MOVERS = 1L << StateGraph.LATE_MOVER;

  private static final int DONE = Integer.MAX_VALUE;

  private final Edges edges;
  private final IntPredicate included;
  private final boolean onlyFair;
  private final Consumer<int[]> visitor;
  private final Edges.Sink notePending = this::notePending;

  /** 0 before a state is met, then the lowest visiting number that it reaches, then DONE. */
  private final int[] lowest;

  private final IntList open = new IntList();
  private final List<Frame> path = new ArrayList<>();
  private int depth;

  /** The edges that the states on the path have yet to follow, each a label above a target. */
  private long[] pending = new long[64];

  private int pendingCount;
  private long writers;
  private int visited;

  private StrongComponents(
      int states, Edges edges, IntPredicate included, boolean onlyFair, Consumer<int[]> visitor) {
    this.edges = edges;
    this.included = included;
    this.onlyFair = onlyFair;
    this.visitor = visitor;
    this.lowest = new int[states];
  }

  /** Hands over every component, sorted, after all those that it leads to. */
  public static void forEach(StateGraph graph, Consumer<int[]> visitor) {
    new StrongComponents(graph.store.size(), graph, any -> true, false, visitor).searchFrom(0);
  }

  /** Hands over every component of any graph, sorted. */
  public static void forEach(int states, Edges edges, Consumer<int[]> visitor) {
    new StrongComponents(states, edges, any -> true, false, visitor).searchAll();
  }

  /** Hands over, sorted, each component of the included states that may hold a fair run. */
  static void forEachMaybeFair(
      int states, Edges edges, IntPredicate included, Consumer<int[]> visitor) {
    new StrongComponents(states, edges, included, true, visitor).searchAll();
  }

  private void searchAll() {
    // Most edges lead to later states, so going backwards reads memory in order.
    for (int state = lowest.length - 1; state >= 0; state--) {
      if (lowest[state] == 0 && included.test(state)) {
        searchFrom(state);
      }
    }
  }

  private void searchFrom(int root) {
    enter(root);
    while (depth > 0) {
      Frame frame = path.get(depth - 1);
      if (followEdges(frame)) {
        depth--;
        if (lowest[frame.state] == frame.number) {
          close(frame);
        } else {
          path.get(depth - 1).starved &= frame.starved;
        }
      }
    }
  }

  /** Returns false if it has entered a new state. That edge is looked at again on return. */
  private boolean followEdges(Frame frame) {
    for (; pendingCount > frame.firstPending; pendingCount--) {
      int target = low(pending[pendingCount - 1]);
      int label = high(pending[pendingCount - 1]);
      int reached = lowest[target];
      if (reached == 0 && included.test(target)) {
        enter(target);
        return false;
      }
      if (reached != 0 && reached != DONE) {
        lowest[frame.state] = Math.min(lowest[frame.state], reached);
        frame.starved &= (label & StateGraph.OTHERS_MOVE) == 0 ? ~(1L << label | LATE_MOVERS) : 0;
      }
    }
    return true;
  }

  private void enter(int state) {
    if (depth == path.size()) {
      path.add(new Frame());
    }
    Frame frame = path.get(depth++);
    frame.state = state;
    frame.number = ++visited;
    frame.firstPending = pendingCount;
    lowest[state] = visited;
    open.add(state);
    writers = 0;
    edges.leave(state, notePending);
    frame.starved = writers;
  }

  /** It does not branch on the target's mark, so that the cache misses of all edges overlap. */
  private void notePending(int target, int label) {
    if (pendingCount == pending.length) {
      pending = Arrays.copyOf(pending, 2 * pendingCount);
    }
    pending[pendingCount] = Pairs.pair(label, target);
    pendingCount += (lowest[target] - DONE) >>> 31;
    writers |= 1L << label;
  }

  private void close(Frame root) {
    if (onlyFair && root.starved != 0) {
      for (int member = -1; member != root.state; ) {
        member = open.removeLast();
        lowest[member] = DONE;
      }
      return;
    }
    int size = 1;
    while (open.get(open.size() - size) != root.state) {
      size++;
    }
    int[] members = new int[size];
    for (int i = 0; i < size; i++) {
      members[i] = open.removeLast();
      lowest[members[i]] = DONE;
    }
    Arrays.sort(members);
    visitor.accept(members);
  }
}
