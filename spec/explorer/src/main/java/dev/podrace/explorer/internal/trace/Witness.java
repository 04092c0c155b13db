package dev.podrace.explorer.internal.trace;

import dev.podrace.explorer.internal.search.StateGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the path behind a trace: the least disturbed, and of those the shortest. */
public final class Witness {
  private record Path(int state, int shown, int disturbances, int length, @Nullable Path before) {}

  private Witness() {}

  /** Changes may go unseen before the last of {@code wanted}, but not after it. */
  public static List<Integer> find(
      StateGraph graph, int[] visibleIn, int[] toldIn, int[] wanted, IntPredicate isEnd) {
    PriorityQueue<Path> open =
        new PriorityQueue<>(
            Comparator.comparingInt(Path::disturbances).thenComparingInt(Path::length));
    List<BitSet> settled = Stream.generate(BitSet::new).limit(wanted.length + 1L).toList();
    open.add(new Path(0, 0, 0, 0, null));
    if (toldIn[0] == wanted[0]) {
      open.add(new Path(0, 1, 0, 0, null));
    }
    while (!open.isEmpty()) {
      Path path = open.remove();
      int state = path.state();
      int shown = path.shown();
      if (shown == wanted.length && isEnd.test(state)) {
        return statesOf(path);
      }
      if (settled.get(shown).get(state)) {
        continue;
      }
      settled.get(shown).set(state);
      for (int edge = graph.firstEdge(state); edge < graph.endOfEdges(state); edge++) {
        int target = graph.target(edge);
        int disturbances = path.disturbances() + (graph.isDisturbed(edge) ? 1 : 0);
        boolean seen = visibleIn[target] != visibleIn[state];
        if (!seen || shown < wanted.length) {
          open.add(new Path(target, shown, disturbances, path.length() + 1, path));
        }
        if (seen && shown < wanted.length && toldIn[target] == wanted[shown]) {
          open.add(new Path(target, shown + 1, disturbances, path.length() + 1, path));
        }
      }
    }
    throw new IllegalArgumentException("no run has that trace");
  }

  private static List<Integer> statesOf(Path last) {
    List<Integer> states = new ArrayList<>();
    for (Path path = last; path != null; path = path.before()) {
      states.add(path.state());
    }
    Collections.reverse(states);
    return states;
  }
}
