package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the search has found: the states, a shortest way to each, and the edges. */
final class StateGraph {
  final StateStore store;

  /** The states from which the system may never move on: a fair run can stay in them. */
  final BitSet mayStay = new BitSet();

  private final IntList parents = new IntList();
  private final IntList edgeEnds = new IntList();
  private final IntList targets = new IntList();

  private final @Nullable BitSet disturbedEdges;

  /** A disturbed edge is in no cycle, so a search for cycles need not keep it. */
  StateGraph(int[] initial, boolean keepsDisturbedEdges) {
    this.disturbedEdges = keepsDisturbedEdges ? new BitSet() : null;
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
  void addEdge(int target, boolean disturbed) {
    if (disturbed) {
      if (disturbedEdges == null) {
        return;
      }
      disturbedEdges.set(targets.size());
    }
    targets.add(target);
  }

  boolean isDisturbed(int edge) {
    return disturbedEdges != null && disturbedEdges.get(edge);
  }

  boolean hasDisturbedEdge() {
    return disturbedEdges != null && !disturbedEdges.isEmpty();
  }

  int finishedStates() {
    return edgeEnds.size();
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
