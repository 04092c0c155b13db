package dev.podrace.junit.internal.guard;

import org.jspecify.annotations.Nullable;

/** The code cannot be judged, which is not to say that it is wrong. */
public final class NoVerdict extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /** Takes the cause, and what the user can do about it. */
  public NoVerdict(String why) {
    this(why, null);
  }

  /** Also takes the exception that showed it. */
  public NoVerdict(String why, @Nullable Throwable cause) {
    super("no verdict: " + why, cause);
  }
}
