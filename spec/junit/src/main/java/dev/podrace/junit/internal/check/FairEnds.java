package dev.podrace.junit.internal.check;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.check.Graph.Edge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ways in which a weakly fair run can go on for ever: the strong components, over edges that
 * are not optional, in which each lane is taken or is somewhere impossible. A state with no such
 * edge is one too, since a run may stop there. Only expanded states count, so it holds of a part of
 * a graph.
 */
final class FairEnds {
  /** The states of one such component, in the order of their numbers. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record End(int[] states) {}

  private final Graph graph;
  private final int[] component;
  private final List<End> ends = new ArrayList<>();

  FairEnds(Graph graph) {
    this.graph = graph;
    this.component = new int[graph.size()];
    findComponents();
    ends.sort(Comparator.comparingInt(end -> end.states()[0]));
  }

  /** Returns them, that with the earliest state first. */
  List<End> all() {
    return ends;
  }

  Stream<Edge> edgesWithin(End end) {
    return IntStream.of(end.states()).boxed().flatMap(this::edgesWithin);
  }

  private Stream<Edge> edgesWithin(int state) {
    return IntStream.range(0, graph.degree(state))
        .filter(
            i ->
                graph.lane(state, i) != Graph.OPTIONAL
                    && component[graph.target(state, i)] == component[state])
        .mapToObj(i -> new Edge(state, i));
  }

  /** Returns a fair loop from this state, which takes {@code first} first if that is given. */
  List<Edge> loopFrom(int start, Optional<Edge> first) {
    List<Edge> loop = new ArrayList<>(first.stream().toList());
    // Only a lane that is possible all along must be taken.
    for (int lane : lanesAt(start)) {
      if (loop.stream().noneMatch(edge -> serves(edge, lane))) {
        loop.addAll(shortestTo(endOf(loop, start), edge -> serves(edge, lane)));
      }
    }
    if (endOf(loop, start) != start) {
      loop.addAll(shortestTo(endOf(loop, start), edge -> targetOf(edge) == start));
    }
    return loop;
  }

  private boolean serves(Edge edge, int lane) {
    return graph.lane(edge.from(), edge.index()) == lane || !lanesAt(targetOf(edge)).contains(lane);
  }

  private int targetOf(Edge edge) {
    return graph.target(edge.from(), edge.index());
  }

  private int endOf(List<Edge> path, int start) {
    return path.isEmpty() ? start : targetOf(path.get(path.size() - 1));
  }

  private List<Edge> shortestTo(int start, Predicate<Edge> wanted) {
    Map<Integer, Edge> reachedBy = new HashMap<>();
    for (Deque<Integer> open = new ArrayDeque<>(List.of(start)); ; open.remove()) {
      for (Edge edge : edgesWithin(open.element()).toList()) {
        if (wanted.test(edge)) {
          List<Edge> path = new ArrayList<>(List.of(edge));
          while (path.get(0).from() != start) {
            path.add(0, requireNonNull(reachedBy.get(path.get(0).from())));
          }
          return path;
        }
        if (targetOf(edge) != start && reachedBy.putIfAbsent(targetOf(edge), edge) == null) {
          open.add(targetOf(edge));
        }
      }
    }
  }

  private Set<Integer> lanesAt(int state) {
    Set<Integer> lanes = new TreeSet<>();
    for (int i = 0; i < graph.degree(state); i++) {
      lanes.add(graph.lane(state, i));
    }
    lanes.remove(Graph.OPTIONAL);
    return lanes;
  }

  private boolean isFair(int[] states) {
    Set<Integer> starved = lanesAt(states[0]);
    for (int i = 0; i < states.length && !starved.isEmpty(); i++) {
      int state = states[i];
      starved.retainAll(lanesAt(state));
      for (int edge = 0; edge < graph.degree(state); edge++) {
        if (component[graph.target(state, edge)] == component[state]) {
          starved.remove(graph.lane(state, edge));
        }
      }
    }
    return starved.isEmpty() && graph.isExpanded(states[0]);
  }

  /** Tarjan's algorithm, with a stack of its own. A component is numbered from 1. */
  private void findComponents() {
    int size = graph.size();
    int[] order = new int[size];
    int[] low = new int[size];
    int[] nextEdge = new int[size];
    int[] path = new int[size];
    int[] open = new int[size];
    int visited = 0;
    int opened = 0;
    int components = 0;
    for (int root = 0; root < size; root++) {
      int depth = order[root] == 0 ? 1 : 0;
      path[0] = root;
      while (depth > 0) {
        int state = path[depth - 1];
        if (order[state] == 0) {
          order[state] = low[state] = ++visited;
          open[opened++] = state;
        }
        if (nextEdge[state] < graph.degree(state)) {
          int edge = nextEdge[state]++;
          int target = graph.target(state, edge);
          if (graph.lane(state, edge) != Graph.OPTIONAL && order[target] == 0) {
            path[depth++] = target;
          } else if (graph.lane(state, edge) != Graph.OPTIONAL && component[target] == 0) {
            low[state] = Math.min(low[state], order[target]);
          }
          continue;
        }
        if (--depth > 0) {
          low[path[depth - 1]] = Math.min(low[path[depth - 1]], low[state]);
        }
        if (low[state] == order[state]) {
          int top = opened;
          components++;
          do {
            component[open[--opened]] = components;
          } while (open[opened] != state);
          int[] states = Arrays.copyOfRange(open, opened, top);
          Arrays.sort(states);
          if (isFair(states)) {
            ends.add(new End(states));
          }
        }
      }
    }
  }
}
