package dev.podrace.explorer.internal.replay;

import org.jspecify.annotations.Nullable;

/** What the engine needs of the public API, which depends on it and so cannot be imported. */
public interface Terms {
  /** Makes the exception that says that the model is unfit to be explored. */
  RuntimeException unfit(String message, @Nullable Throwable cause);

  boolean isUnfit(Throwable thrown);

  /** Makes the call that stands for an exception that escapes an actor's pass. */
  Object crash(String actor, String error);
}
