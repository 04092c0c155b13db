package dev.podrace.explorer.internal;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.ModelException;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * All the sequences of changes that an observer of a model can see, as a graph with no cycle.
 * States with the same futures are one node, and no others: each path is the trace of a real run.
 *
 * @param <T> what the observer is told at each change
 */
public interface Traces<T> {
  /**
   * Who observes. All three are pure functions of the state.
   *
   * @param visible the part whose changes are seen
   * @param told what comes with a change, taken in the state just after it
   * @param ends whether there is no more to see, so that the search need go no further
   */
  record Observer<T>(Function<State, ?> visible, Function<State, T> told, Predicate<State> ends) {}

  /** A change, and the node from which the trace goes on. */
  record Edge<T>(T told, int node) {}

  /** What can be seen next, and how things can stand if nothing more is ever seen. */
  record Node<T>(List<Edge<T>> next, List<T> rests) {}

  /**
   * Explores the model, up to {@code maxStates} or a level at which it is {@code tooLarge}. It
   * checks no rule.
   *
   * @throws ModelException if a pass crashes, or the visible part can change for ever
   */
  static <T> Traces<T> of(
      Model model,
      Observer<T> observer,
      int threads,
      long maxStates,
      Predicate<Progress> tooLarge) {
    return Engine.get().traces(model, observer, threads, maxStates, tooLarge);
  }

  /** Says whether the search finished. If not, the traces are real but some are missing. */
  boolean isComplete();

  /** Says whether any disturbance could happen. */
  boolean isEverDisturbed();

  /** Returns how much was explored. */
  Progress size();

  /** Returns what the first state shows, and the node from which all traces go on. */
  Edge<T> first();

  /** Returns the fewest disturbances after which things stand as this tells; 0 if they never do. */
  int disturbancesBehind(T told);

  /** Returns a node by its number. */
  Node<T> node(int number);

  /**
   * Returns a run whose trace has these in this order, with as few disturbances as there can be.
   *
   * @param rest if present, the run shows nothing after the last of them, and comes to rest so
   */
  List<Step> runShowing(List<T> seen, Optional<T> rest);
}
