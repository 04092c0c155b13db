package dev.podrace.explorer;

import org.jspecify.annotations.Nullable;

/**
 * A call and its outcome.
 *
 * @param reply what it returned: null if it is void or threw
 * @param error the class and message of what it threw, or null
 */
public record Event(String actor, Call call, @Nullable Object reply, @Nullable String error) {
  /** Says whether the call threw. */
  public boolean failed() {
    return error != null;
  }
}
