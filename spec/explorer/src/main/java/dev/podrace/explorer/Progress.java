package dev.podrace.explorer;

import dev.podrace.explorer.internal.search.BreadthFirst;
import java.time.Duration;

/**
 * How far a search has come.
 *
 * @param states at most {@link Long#MAX_VALUE}, which a search by the set can pass
 * @param stepsLearnt how many steps were worked out from the model's code, and not looked up
 * @param depth counts levels of the breadth-first search, or rounds of the one by the set
 * @param work what the engines have done, apart from learning steps. For the plain search, a
 *     transition is one unit and a state is four
 * @param engine the one whose states, transitions and depth these are
 */
public record Progress(
    long states,
    long transitions,
    long stepsLearnt,
    int depth,
    Duration elapsed,
    long work,
    Engine engine) {
  /** Creates that of a plain search. */
  public Progress(long states, long transitions, long stepsLearnt, int depth, Duration elapsed) {
    this(
        states,
        transitions,
        stepsLearnt,
        depth,
        elapsed,
        BreadthFirst.workOf(states, transitions),
        Engine.PLAIN);
  }
}
