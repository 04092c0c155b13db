package dev.podrace.explorer;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** Finds the places where a run can go on for ever, by Tarjan's algorithm without recursion. */
final class StrongComponents {
  private static final int DONE = Integer.MAX_VALUE;

  private final StateGraph graph;
  private final IntPredicate included;
  private final Consumer<int[]> visitor;

  /** 0 before a state is met, then the lowest visiting number that it reaches, then DONE. */
  private final int[] low;

  private final IntList open = new IntList();

  /** For each state on the current path: the state, its visiting number and its next edge. */
  private final IntList path = new IntList();

  private int visited;

  private StrongComponents(StateGraph graph, IntPredicate included, Consumer<int[]> visitor) {
    this.graph = graph;
    this.included = included;
    this.visitor = visitor;
    this.low = new int[graph.store.size()];
  }

  /** Hands over, sorted, each component of the included states that has a cycle or may stay. */
  static void forEach(StateGraph graph, IntPredicate included, Consumer<int[]> visitor) {
    StrongComponents search = new StrongComponents(graph, included, visitor);
    for (int state = 0; state < graph.store.size(); state++) {
      if (search.low[state] == 0 && included.test(state)) {
        search.searchFrom(state);
      }
    }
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
    int[] members = new int[size];
    for (int i = 0; i < size; i++) {
      members[i] = open.removeLast();
      low[members[i]] = DONE;
    }
    if (size > 1 || graph.mayStay.get(root)) {
      Arrays.sort(members);
      visitor.accept(members);
    }
  }
}
