package dev.podrace.junit.internal.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The states that a search has found, by number, and the edges of those that it has expanded. */
final class Graph {
  /** The lane of an edge that need not be taken. */
  static final int OPTIONAL = -1;

  private static final int WIDTH = 3;

  private final List<int @Nullable []> edges = new ArrayList<>();

  /** For each state, the one that it was found from, and the edge. */
  private final List<int[]> origins = new ArrayList<>();

  /** One edge: the state that it leaves, and its place among that state's edges. */
  record Edge(int from, int index) {}

  int size() {
    return edges.size();
  }

  /** Adds a state, and returns its number. The first comes from -1. */
  int add(Edge origin) {
    edges.add(null);
    origins.add(new int[] {origin.from(), origin.index()});
    return edges.size() - 1;
  }

  /** Takes three numbers for each edge: its target, its lane, and one for the caller. */
  void expand(int state, int[] out) {
    edges.set(state, out);
  }

  boolean isExpanded(int state) {
    return edges.get(state) != null;
  }

  int degree(int state) {
    int[] out = edges.get(state);
    return out == null ? 0 : out.length / WIDTH;
  }

  int target(int state, int index) {
    return part(state, index, 0);
  }

  int lane(int state, int index) {
    return part(state, index, 1);
  }

  int note(Edge edge) {
    return part(edge.from(), edge.index(), 2);
  }

  /** Returns the edges by which the state was first reached. */
  List<Edge> pathTo(int state) {
    List<Edge> path = new ArrayList<>();
    for (int[] origin = origins.get(state); origin[0] >= 0; origin = origins.get(origin[0])) {
      path.add(new Edge(origin[0], origin[1]));
    }
    Collections.reverse(path);
    return path;
  }

  private int part(int state, int index, int part) {
    return requireNonNull(edges.get(state))[WIDTH * index + part];
  }
}
