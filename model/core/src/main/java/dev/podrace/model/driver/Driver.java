package dev.podrace.model.driver;

import java.util.function.BiFunction;

/** Runs the passes of one process, from its start to its end. */
public interface Driver<P> extends AutoCloseable {
  /** Returns the wake-ups to hand to the passes. */
  Wakeups<P> wakeups();

  /** Starts the periodic passes. */
  default void start(P parts) {
    start(parts, Stage::run);
  }

  /** Like {@link #start(Object)}, with each stage sent through {@code runner}. */
  void start(P parts, BiFunction<Stage<P>, P, Stage<P>> runner);

  /** Interrupts the passes, and waits until each has reached the end of its stage. */
  @Override
  void close();
}
