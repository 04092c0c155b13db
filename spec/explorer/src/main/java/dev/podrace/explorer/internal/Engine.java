package dev.podrace.explorer.internal;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.State;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The way to classes that the exported package keeps to itself. {@link Model} installs it, so it is
 * there for anyone who has a model.
 */
public abstract class Engine {
  private static volatile @Nullable Engine installed;

  /** Is for {@link Model} alone. */
  protected Engine() {}

  /** Is for {@link Model} alone. */
  public static void install(Engine engine) {
    installed = engine;
  }

  static Engine get() {
    return requireNonNull(installed);
  }

  /** Implements {@link Pursuit#of}. */
  protected abstract Pursuit pursuit(
      Model model, ToIntFunction<State> progress, int goal, Pursuit.Bounds bounds);

  /** Implements {@link Traces#of}. */
  protected abstract <T> Traces<T> traces(
      Model model,
      Traces.Observer<T> observer,
      int threads,
      long maxStates,
      Predicate<Progress> tooLarge);
}
