package dev.podrace.explorer;

/** What a search found. */
public enum Verdict {
  /** The search finished, every rule held and every goal was reached. */
  HOLDS,
  /** A rule is broken, or a goal cannot be reached. */
  VIOLATED,
  /** The search hit a limit. It says nothing about the states that it did not visit. */
  INCOMPLETE
}
