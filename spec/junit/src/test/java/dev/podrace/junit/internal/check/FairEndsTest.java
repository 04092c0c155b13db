package dev.podrace.junit.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Verdict;
import dev.podrace.junit.internal.check.Graph.Edge;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairEndsTest {
  private static final int LANES = 3;
  private static final int SEEDS = 120;

  @Test
  void onRandomGraphsItAgreesWithTheExplorerAndItsLoopsAreFair() {
    int broken = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      int size = 2 + random.nextInt(6);
      // A state's own number stands for no move. The last lane is optional.
      int[][] next = new int[size][LANES + 1];
      for (int state = 0; state < size; state++) {
        for (int lane = 0; lane <= LANES; lane++) {
          next[state][lane] =
              random.nextInt(3) == 0
                  ? random.nextInt(size)
                  : random.nextBoolean() ? state : Math.min(state + 1, size - 1);
        }
      }
      int bad = random.nextInt(size);
      Graph graph = reachablePartOf(next);
      FairEnds ends = new FairEnds(graph);
      boolean comesBack =
          ends.all().stream()
              .anyMatch(end -> IntStream.of(end.states()).anyMatch(state -> state == bad));
      assertThat(comesBack).as("seed %d", seed).isEqualTo(explorerFinds(next, bad));
      if (comesBack) {
        broken++;
        assertFairLoop(graph, next, bad, ends.loopFrom(bad, Optional.empty()));
      }
    }
    assertThat(broken).isBetween(SEEDS / 5, SEEDS * 4 / 5);
  }

  private static Graph reachablePartOf(int[][] next) {
    Graph graph = new Graph();
    Stream.of(next).forEach(any -> graph.add(new Edge(-1, 0)));
    for (Deque<Integer> open = new ArrayDeque<>(List.of(0)); !open.isEmpty(); ) {
      int state = open.remove();
      if (!graph.isExpanded(state)) {
        graph.expand(
            state,
            IntStream.rangeClosed(0, LANES)
                .filter(lane -> next[state][lane] != state)
                .flatMap(
                    lane ->
                        IntStream.of(next[state][lane], lane == LANES ? Graph.OPTIONAL : lane, 0))
                .toArray());
        IntStream.of(next[state]).forEach(open::add);
      }
    }
    return graph;
  }

  private static boolean explorerFinds(int[][] next, int bad) {
    Model model = new Model(0);
    var state = model.register("state", 0);
    for (int i = 0; i <= LANES; i++) {
      int lane = i;
      Actor actor =
          model
              .actor("lane " + lane, () -> state.proxy().set(next[state.proxy().get()][lane]))
              .periodic()
              .atomic();
      if (lane == LANES) {
        actor.optional();
      }
    }
    model.eventuallyAlways("good", now -> now.get(state) != bad);
    return new Search(model).run().verdict() == Verdict.VIOLATED;
  }

  private static void assertFairLoop(Graph graph, int[][] next, int start, List<Edge> loop) {
    int state = start;
    Set<Integer> served = new HashSet<>();
    for (int i = 0; i <= loop.size(); i++) {
      int at = state;
      IntStream.range(0, LANES).filter(lane -> next[at][lane] == at).forEach(served::add);
      if (i < loop.size()) {
        assertThat(loop.get(i).from()).isEqualTo(state);
        served.add(graph.lane(state, loop.get(i).index()));
        state = graph.target(state, loop.get(i).index());
      }
    }
    assertThat(state).isEqualTo(start);
    assertThat(served).containsExactlyInAnyOrder(0, 1, 2);
  }
}
