package dev.podrace.explorer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A closed walk through a fair component on which every fair actor moves or is seen at rest. */
final class FairTour {
  /** An edge of the component, spelt out. */
  record Leg(int from, int to, long moved, List<Move> moves) {}

  private record Exits(long atRest, List<Leg> legs) {}

  final List<Leg> legs = new ArrayList<>();

  private final StateGraph graph;
  private final Expander expander;
  private final int[] component;
  private final Map<Integer, Exits> exits = new HashMap<>();

  FairTour(Model model, StateGraph graph, Expander expander, Liveness.Violation violation) {
    this.graph = graph;
    this.expander = expander;
    this.component = violation.component();
    int home = violation.state();
    long served = atRestIn(home);
    int at = home;
    for (Actor actor : model.fairActors) {
      if ((served & actor.bit) == 0) {
        at = walk(at, leg -> ((leg.moved() | atRestIn(leg.to())) & actor.bit) != 0);
        for (Leg leg : legs) {
          served |= leg.moved() | atRestIn(leg.to());
        }
      }
    }
    if (at != home) {
      walk(at, leg -> leg.to() == home);
    }
  }

  long atRestIn(int state) {
    return exitsOf(state).atRest();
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
          long atRest =
              expander.expand(
                  from,
                  (successor, moved, disturbed) -> {
                    int to = graph.store.numberOf(successor);
                    if (Arrays.binarySearch(component, to) >= 0) {
                      inside.add(new Leg(from, to, moved, expander.currentMove()));
                    }
                  });
          return new Exits(atRest, inside);
        });
  }
}
