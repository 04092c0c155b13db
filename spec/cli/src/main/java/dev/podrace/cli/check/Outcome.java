package dev.podrace.cli.check;

import dev.podrace.cli.io.Exit;
import dev.podrace.cli.report.Diagram;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Verdict;
import dev.podrace.kube.Manifests;
import dev.podrace.spec.risk.Assessment;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.scenario.Ladder;
import dev.podrace.spec.scenario.Order;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finished check. It keeps no model, so the next search has the memory.
 *
 * @param rule the broken rule or, if there is no trace, the goal that cannot be reached
 * @param diagram the trace, as the report shows it
 * @param limit what stopped an incomplete search
 * @param assessment the risks, for a pod
 */
record Outcome(
    Check check,
    Verdict verdict,
    @Nullable String rule,
    @Nullable Trace trace,
    @Nullable Diagram diagram,
    @Nullable String limit,
    Progress size,
    Duration time,
    Ladder.Rung rung,
    List<String> bounds,
    Map<String, Boolean> casesMet,
    @Nullable Assessment assessment) {
  Outcome {
    // What a pod was checked without limits its verdict too.
    bounds = Stream.concat(bounds.stream(), unmodelled(check.pod()).stream()).distinct().toList();
  }

  static List<String> unmodelled(Manifests.@Nullable Entry pod) {
    return pod == null
        ? List.of()
        : pod.unmodelled().stream().map(field -> field + " is not modelled").toList();
  }

  /** Returns a copy whose time is that of all the searches of its pod. */
  Outcome after(Duration all) {
    return new Outcome(
        check, verdict, rule, trace, diagram, limit, size, all, rung, bounds, casesMet, assessment);
  }

  Outcome with(Assessment risks) {
    return new Outcome(
        check, verdict, rule, trace, diagram, limit, size, time, rung, bounds, casesMet, risks);
  }

  /** Returns the status for one who has asked that risks count. */
  Exit exitWithRisks() {
    Exit ofRisks =
        assessment == null
            ? Exit.OK
            : !assessment.risks().isEmpty()
                ? Exit.VIOLATION
                : assessment.complete() ? Exit.OK : Exit.INCOMPLETE;
    return Collections.max(List.of(exit(), ofRisks));
  }

  /** Names a check that is not as it should be. */
  String heading() {
    return (exit() == Exit.INCOMPLETE ? "INCOMPLETE: " : "FAILED: ") + check.label();
  }

  /** Tells, for a pod that holds, how far it was searched and how to go further. */
  Optional<String> advice() {
    return Optional.of(LadderOptions.advice(rung))
        .filter(any -> check.pod() != null && exit() == Exit.OK);
  }

  /** Returns the rules that none of the searches that hold has given anything to judge. */
  static List<String> idleRules(List<Outcome> outcomes) {
    Map<String, Boolean> met = new LinkedHashMap<>();
    outcomes.forEach(
        each ->
            each.casesMet.forEach((rule, judged) -> met.merge(rule, judged, Boolean::logicalOr)));
    met.values().removeIf(judged -> judged);
    return List.copyOf(met.keySet());
  }

  Exit exit() {
    if (verdict == Verdict.INCOMPLETE) {
      return Exit.INCOMPLETE;
    }
    Rule wanted = check.mustBreak();
    boolean right = wanted == null ? verdict == Verdict.HOLDS : wanted.id().equals(rule);
    return right ? Exit.OK : Exit.VIOLATION;
  }

  /** Says, in a sentence or two, why this is not as it should be. */
  String problem() {
    Rule wanted = check.mustBreak();
    if (verdict == Verdict.INCOMPLETE) {
      return "The search stopped ("
          + limit
          + "), and says nothing of the states that it did not visit. "
          + "Try fewer disturbances (--budget 1 or 0)"
          + (check.pod() == null || rung.order() == Order.CALM ? "" : " or orders (--order calm)")
          + ", a high --max-states, which is then the only limit, or more memory"
          + " (PODRACE_JAVA_OPTS=-Xmx...).";
    }
    if (wanted != null) {
      return "With the bug put back, it should break "
          + wanted.id()
          + ", but "
          + (verdict == Verdict.HOLDS
              ? "that rule holds. A --budget too small for the bug has this effect."
              : "it breaks " + rule + ".");
    }
    return trace != null
        ? "It breaks " + rule + "."
        : "No rule is broken, but the goal '"
            + rule
            + "' is unreachable: the code has lost that behaviour, or the scenario does not test"
            + " what it should.";
  }
}
