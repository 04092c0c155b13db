package dev.podrace.explorer.internal.liveness;

import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Move;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.search.Expander;
import dev.podrace.explorer.internal.search.StateGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A closed walk through a fair component on which every fair actor moves or is seen at rest. */
public final class FairTour {
  /** An edge of the component, spelt out. */
  public record Leg(int from, int to, BitSet moved, List<Move> moves) {}

  private record Exits(BitSet writers, List<Leg> legs) {}

  public final List<Leg> legs = new ArrayList<>();

  private final StateGraph graph;
  private final Expander expander;
  private final int[] component;
  private final Map<Integer, Exits> exits = new HashMap<>();

  public FairTour(
      Program program, StateGraph graph, Expander expander, Liveness.Violation violation) {
    this.graph = graph;
    this.expander = expander;
    this.component = violation.component();
    int home = violation.state();
    int at = home;
    for (Agent actor : program.fairActors()) {
      Predicate<Leg> serves = leg -> leg.moved().get(actor.id) || isAtRest(actor, leg.to());
      if (!isAtRest(actor, home) && legs.stream().noneMatch(serves)) {
        at = walk(at, serves);
      }
    }
    if (at != home) {
      walk(at, leg -> leg.to() == home);
    }
  }

  public boolean isAtRest(Agent actor, int state) {
    return !exitsOf(state).writers().get(actor.id);
  }

  /** Appends a shortest walk that ends with a wanted leg, and returns where it ends. */
  private int walk(int start, Predicate<Leg> wanted) {
    Map<Integer, Leg> cameBy = new HashMap<>();
    Deque<Integer> queue = new ArrayDeque<>(List.of(start));
    while (true) {
      for (Leg leg : exitsOf(queue.remove()).legs()) {
        if (wanted.test(leg)) {
          int end = legs.size();
          for (Leg back = leg; back != null; back = cameBy.get(back.from())) {
            legs.add(end, back);
          }
          return leg.to();
        }
        if (leg.to() != start && cameBy.putIfAbsent(leg.to(), leg) == null) {
          queue.add(leg.to());
        }
      }
    }
  }

  private Exits exitsOf(int state) {
    return exits.computeIfAbsent(
        state,
        from -> {
          List<Leg> inside = new ArrayList<>();
          expander.expand(
              from,
              (successor, label) -> {
                int to = graph.store.numberOf(successor);
                if (Arrays.binarySearch(component, to) >= 0) {
                  inside.add(new Leg(from, to, expander.currentMovers(), expander.currentMove()));
                }
              });
          return new Exits(expander.writers(), inside);
        });
  }
}
