package dev.podrace.explorer;

import dev.podrace.explorer.internal.Engine;
import dev.podrace.explorer.internal.Pursuit;
import dev.podrace.explorer.internal.Traces;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Answers the questions of the internal package. */
final class Inquiries extends Engine {
  @Override
  protected Pursuit pursuit(
      Model model, ToIntFunction<State> progress, int goal, Pursuit.Bounds bounds) {
    return Watchdog.run(model, () -> new FurthestFirst(model, progress, goal, bounds));
  }

  @Override
  protected <T> Traces<T> traces(
      Model model,
      Traces.Observer<T> observer,
      int threads,
      long maxStates,
      Predicate<Progress> tooLarge) {
    return Watchdog.run(
        model, () -> new TraceGraph<>(model, observer, threads, maxStates, tooLarge));
  }
}
