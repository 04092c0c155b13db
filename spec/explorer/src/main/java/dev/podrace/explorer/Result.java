package dev.podrace.explorer;

import java.util.Optional;

/**
 * The end of a search.
 *
 * @param rule the rule that is broken, or the goal that cannot be reached
 * @param counterexample present for a broken rule, absent for a goal
 * @param limit what stopped an incomplete search
 */
public record Result(
    Verdict verdict,
    Optional<String> rule,
    Optional<Counterexample> counterexample,
    Optional<String> limit,
    Progress size) {
  @Override
  public String toString() {
    String detail =
        counterexample
            .map(Counterexample::toString)
            .or(() -> rule.map(goal -> "never reaches '" + goal + "'"))
            .or(() -> limit)
            .map(text -> ": " + text)
            .orElse("");
    return verdict + " after " + size.states() + " states" + detail;
  }
}
