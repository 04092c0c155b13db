package dev.podrace.explorer.internal.sets;

import static dev.podrace.explorer.internal.diagram.Diagrams.EMPTY;

import dev.podrace.explorer.internal.diagram.Diagrams;
import dev.podrace.explorer.internal.search.Expander;
import dev.podrace.explorer.internal.sets.Space.Kept;
import dev.podrace.explorer.internal.state.BitLayout;
import dev.podrace.explorer.internal.state.StateStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Finds the path that the plain search would find to some states. It goes level by level, cuts each
 * level down to the states on a shortest way, and then lets the plain search's own code pick from
 * them.
 */
final class Shortest {
  /** The states of the path. */
  final StateStore store;

  private final Space space;
  private final Diagrams diagrams;
  private final boolean lazyReads;
  private final Steps counted;

  // The steps that add nothing to the length of a path.
  private final Steps free;
  private final Steps freeBackward;

  Shortest(Space space, boolean lazyReads) {
    List<Question> moves = space.lessons.moves;
    this.space = space;
    this.diagrams = space.diagrams;
    this.lazyReads = lazyReads;
    this.store = new StateStore(space.lessons.initial, 1);
    this.counted = Steps.forward(space, moves, row -> !(lazyReads && row.onlyReads()));
    this.free = Steps.forward(space, moves, row -> lazyReads && row.onlyReads());
    this.freeBackward = Steps.readsBackward(space, moves, row -> lazyReads);
  }

  /** {@code wanted} picks the ends from a level. One of them must be reachable. */
  List<Integer> pathTo(ToIntFunction<Kept> wanted) {
    List<Kept> levels = levelsUpTo(wanted);
    Expander expander = new Expander(space.lessons.program, store, lazyReads);
    List<Integer> path = new ArrayList<>(List.of(0));
    for (Kept level : levels.subList(1, levels.size())) {
      path.add(
          successorsOf(path.get(path.size() - 1), expander).stream()
              .filter(next -> space.contains(level.set, store.vectorOf(next)))
              .findFirst()
              .orElseThrow());
    }
    levels.forEach(Kept::close);
    return path;
  }

  private List<Kept> levelsUpTo(ToIntFunction<Kept> wanted) {
    List<Kept> levels = new ArrayList<>();
    try (Kept seen = space.keep(EMPTY);
        Kept ends = space.keep(EMPTY)) {
      while (ends.set == EMPTY) {
        int next =
            levels.isEmpty()
                ? space.setOf(space.lessons.initial)
                : space.after(levels.get(levels.size() - 1).set, counted);
        Kept level = space.keep(diagrams.minus(next, seen.set));
        if (level.set == EMPTY) {
          throw new IllegalStateException("no level has the state that the search has met");
        }
        space.closeLearning(level, free);
        level.set = diagrams.minus(level.set, seen.set);
        seen.set = diagrams.union(seen.set, level.set);
        levels.add(level);
        ends.set = wanted.applyAsInt(level);
      }
      for (int depth = levels.size() - 1; depth > 0; depth--) {
        Kept level = levels.get(depth);
        space.close(ends, freeBackward);
        level.set = diagrams.intersection(level.set, ends.set);
        ends.set = space.before(levels.get(depth - 1).set, counted, level.set);
      }
    }
    return levels;
  }

  private List<Integer> successorsOf(int state, Expander expander) {
    while (true) {
      try {
        List<Integer> successors = new ArrayList<>();
        expander.expand(state, (next, label) -> successors.add(store.add(next)));
        return successors;
      } catch (BitLayout.Overflow e) {
        store.widen();
      }
    }
  }
}
