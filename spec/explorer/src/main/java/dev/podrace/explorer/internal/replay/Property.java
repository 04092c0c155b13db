package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.StateVector;

/** One condition of a rule. A rule may have several. */
public record Property(String rule, Kind kind, Memo test) {
  public enum Kind {
    ALWAYS,
    EVENTUALLY_ALWAYS,
    ALWAYS_EVENTUALLY
  }

  public boolean isInvariant() {
    return kind == Kind.ALWAYS;
  }

  public boolean holdsIn(StateVector vector) {
    return test.valueIn(vector) != 0;
  }
}
