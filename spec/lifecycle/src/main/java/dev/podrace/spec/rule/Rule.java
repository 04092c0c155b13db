package dev.podrace.spec.rule;

import dev.podrace.explorer.Model;

/** A property of the lifecycle, in a sentence. It never mentions a bug or a variant. */
public record Rule(String id, Kind kind, String statement) {
  /** Whether a single state or step breaks it, or only a run that goes on for ever. */
  public enum Kind {
    SAFETY,
    LIVENESS
  }

  public static final Rule NO_CRASH = safety(Model.NO_CRASH, "No exception escapes a pass.");

  public static final Rule NO_DEADLOCK =
      safety(Model.NO_DEADLOCK, "No actor waits for something that nobody will do.");

  /** Returns a safety rule. */
  public static Rule safety(String id, String statement) {
    return new Rule(id, Kind.SAFETY, statement);
  }

  /** Returns a liveness rule. */
  public static Rule liveness(String id, String statement) {
    return new Rule(id, Kind.LIVENESS, statement);
  }
}
