package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** What the search has found: the states, a shortest way to each, and the undisturbed edges. */
final class StateGraph {
  final StateStore store;

  /** The states from which the system may never move on: a fair run can stay in them. */
  final BitSet mayStay = new BitSet();

  private final IntList parents = new IntList();
  private final IntList edgeEnds = new IntList();
  private final IntList targets = new IntList();

  StateGraph(int[] initial) {
    this.store = new StateStore(initial);
    parents.add(-1);
  }

  int add(int parent, long[] packed, int offset, int hash) {
    int state = store.add(packed, offset, hash);
    if (state == parents.size()) {
      parents.add(parent);
    }
    return state;
  }

  /** Adds an edge from the state that is being finished. States are finished in order. */
  void addEdge(int target) {
    targets.add(target);
  }

  void finishState() {
    edgeEnds.add(targets.size());
  }

  int firstEdge(int state) {
    return state == 0 ? 0 : edgeEnds.get(state - 1);
  }

  int endOfEdges(int state) {
    return edgeEnds.get(state);
  }

  int target(int edge) {
    return targets.get(edge);
  }

  /** Returns the states on a shortest path from the first state to this one. */
  List<Integer> pathTo(int state) {
    List<Integer> path = new ArrayList<>();
    for (int at = state; at >= 0; at = parents.get(at)) {
      path.add(at);
    }
    Collections.reverse(path);
    return path;
  }
}
