package dev.podrace.explorer;

import java.lang.reflect.Method;

/** What an actor does next. */
sealed interface Action {
  Call call();

  record Invoke(Call call, Shared<?, ?> object, Method method) implements Action {}

  record Wake(Call call, Actor actor) implements Action {}

  record Restart(Call call, RestartGroup group) implements Action {}

  /** An exception escapes the pass. As a step of its own, it shows in the counterexample. */
  record Crash(Call call) implements Action {}
}
