package dev.podrace.model.pod;

import java.util.List;

/** A container's own restart policy, and the exits that restart it whatever that says. */
public record RestartRules(RestartPolicy policy, List<OnExit> rules) {
  /** Matches the exit codes that are in the list, or those that are not. */
  public record OnExit(boolean in, List<Integer> codes) {
    /** Copies the codes. */
    public OnExit {
      codes = List.copyOf(codes);
    }
  }

  /** Copies the rules. */
  public RestartRules {
    rules = List.copyOf(rules);
  }

  /** Says whether the container is restarted after it exits with this code. */
  boolean restartsAfter(int exitCode) {
    return rules.stream().anyMatch(rule -> rule.in() == rule.codes().contains(exitCode))
        || policy.restartsAfter(exitCode);
  }
}
