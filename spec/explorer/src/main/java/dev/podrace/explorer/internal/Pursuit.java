package dev.podrace.explorer.internal;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.State;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Looks for one run that brings a measure of progress to a goal, with few disturbances. It checks
 * no rule. A {@link Search} asks what every run does; this asks whether any run does something.
 *
 * <p>It goes in rounds. The first has no disturbance, and each further one allows one more, near
 * where the last got stuck. A round takes the states that have come furthest first, and unless it
 * arrives it is exhaustive. The model needs a budget, whose size does not matter, and no
 * allowances.
 */
public interface Pursuit {
  /** How a pursuit ended. */
  enum End {
    ARRIVED,
    /** No run within the bounds comes further. */
    STUCK,
    OUT_OF_STATES
  }

  /**
   * What a pursuit found.
   *
   * @param disturbances the names of those, faults included, on the first run that came furthest
   */
  record Outcome(End end, int furthest, List<String> disturbances, int states) {}

  /**
   * What limits a pursuit.
   *
   * @param hindsight how far behind the furthest progress a disturbance may happen
   * @param patience how many rounds in a row may come no further
   */
  record Bounds(int hindsight, int patience, long maxStates) {}

  /** Prepares a pursuit. Progress must never fall along a run. */
  static Pursuit of(Model model, ToIntFunction<State> progress, int goal, Bounds bounds) {
    return Engine.get().pursuit(model, progress, goal, bounds);
  }

  /**
   * Runs the pursuit, once. In each round a {@code lastResort} is tried only if no other will do.
   */
  Outcome run(Predicate<String> lastResort);

  /** Returns the distinct values in the states that came furthest, the least disturbed first. */
  <T> List<T> atFurthest(Function<State, T> view);
}
