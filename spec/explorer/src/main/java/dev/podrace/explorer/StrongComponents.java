package dev.podrace.explorer;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** Finds the places where a run can go on for ever, by Tarjan's algorithm without recursion. */
final class StrongComponents {
  private static final int DONE = Integer.MAX_VALUE;

  private final StateGraph graph;
  private final IntPredicate included;
  private final boolean onlyFair;
  private final Consumer<int[]> visitor;

  /** 0 before a state is met, then the lowest visiting number that it reaches, then DONE. */
  private final int[] low;

  private final IntList open = new IntList();

  /** For each state on the current path: the state, its visiting number and its next edge. */
  private final IntList path = new IntList();

  private int visited;

  private StrongComponents(
      StateGraph graph, IntPredicate included, boolean onlyFair, Consumer<int[]> visitor) {
    this.graph = graph;
    this.included = included;
    this.onlyFair = onlyFair;
    this.visitor = visitor;
    this.low = new int[graph.store.size()];
  }

  /** Hands over every component, sorted, after all those that it leads to. */
  static void forEach(StateGraph graph, Consumer<int[]> visitor) {
    new StrongComponents(graph, any -> true, false, visitor).searchFrom(0);
  }

  /** Hands over, sorted, each component of the included states that may hold a fair run. */
  static void forEachMaybeFair(StateGraph graph, IntPredicate included, Consumer<int[]> visitor) {
    StrongComponents search = new StrongComponents(graph, included, true, visitor);
    // Most edges lead to later states, so going backwards reads memory in order.
    for (int state = graph.store.size() - 1; state >= 0; state--) {
      if (search.low[state] == 0 && included.test(state)) {
        if (search.isPassedThrough(state)) {
          search.low[state] = DONE;
        } else {
          search.searchFrom(state);
        }
      }
    }
  }

  /** Says whether the state has edges, and all lead to components that are done. */
  private boolean isPassedThrough(int state) {
    int first = graph.firstEdge(state);
    int end = graph.endOfEdges(state);
    int all = DONE;
    for (int edge = first; edge < end; edge++) {
      all &= low[graph.target(edge)];
    }
    return all == DONE && first < end;
  }

  private void searchFrom(int root) {
    enter(root);
    while (path.size() > 0) {
      int edge = path.removeLast();
      int number = path.removeLast();
      int state = path.removeLast();
      int end = graph.endOfEdges(state);
      for (; edge < end; edge++) {
        int target = graph.target(edge);
        if (low[target] != 0) {
          low[state] = Math.min(low[state], low[target]);
        } else if (included.test(target)) {
          // This edge is looked at again on return, when the target's number is known.
          push(state, number, edge);
          enter(target);
          break;
        }
      }
      if (edge == end && low[state] == number) {
        close(state);
      }
    }
  }

  private void enter(int state) {
    low[state] = ++visited;
    open.add(state);
    push(state, visited, graph.firstEdge(state));
  }

  private void push(int state, int number, int edge) {
    path.add(state);
    path.add(number);
    path.add(edge);
  }

  private void close(int root) {
    int size = 1;
    while (open.get(open.size() - size) != root) {
      size++;
    }
    int[] members = !onlyFair || !starvesAnActor(size) ? new int[size] : null;
    for (int i = 0; i < size; i++) {
      int member = open.removeLast();
      low[member] = DONE;
      if (members != null) {
        members[i] = member;
      }
    }
    if (members != null) {
      Arrays.sort(members);
      visitor.accept(members);
    }
  }

  /**
   * Says whether the labels show an actor that can write in each of the last open states, and
   * leaves them whenever it does. An actor with no edge is at rest.
   */
  private boolean starvesAnActor(int size) {
    long starved = -1;
    for (int i = open.size() - size; i < open.size() && starved != 0; i++) {
      int state = open.get(i);
      long writers = 0;
      for (int edge = graph.firstEdge(state); edge < graph.endOfEdges(state); edge++) {
        int label = graph.labelOf(edge);
        int reached = low[graph.target(edge)];
        writers |= 1L << label;
        if (reached != 0 && reached != DONE) {
          starved &= (label & StateGraph.OTHERS_MOVE) == 0 ? ~(1L << label) : 0;
        }
      }
      starved &= writers;
    }
    return starved != 0;
  }
}
