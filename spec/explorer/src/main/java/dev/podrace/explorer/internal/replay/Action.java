package dev.podrace.explorer.internal.replay;

import org.jspecify.annotations.Nullable;

/**
 * What an actor does next. Its call is what the API shows of it, and means nothing to the engine.
 */
public sealed interface Action {
  Object call();

  /** An operation of a shared object. It compares by value. */
  interface Body {
    /** Runs the real implementation. Returns null if the caller must wait. */
    @Nullable Reply run(View state);
  }

  record Invoke(Object call, String object, Body body) implements Action {}

  record Wake(Object call, Agent actor) implements Action {}

  record Restart(Object call, Group group) implements Action {}

  /** An exception escapes the pass. As a step of its own, it shows in the counterexample. */
  record Crash(Object call) implements Action {}
}
