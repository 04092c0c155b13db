package dev.podrace.audit.rule;

import dev.podrace.audit.rule.Finding.Severity;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the findings about one pod. A breach that lasts for many updates is reported once. */
final class Reporter {
  private final Consumer<Finding> findings;
  private final Set<Breach> reported = new HashSet<>();

  Reporter(Consumer<Finding> findings) {
    this.findings = findings;
  }

  /**
   * Reports a violation at the last of the updates.
   *
   * @param subject what tells it from other breaches of the rule, such as a container's name
   */
  void violation(
      WatchRule rule,
      String subject,
      String message,
      @Nullable Precedent like,
      PodUpdate... updates) {
    report(new Breach(rule, Severity.VIOLATION, subject), message, like, updates);
  }

  /** Reports a bug that a profiled release has, likewise. */
  void known(WatchRule rule, String subject, String message, Precedent like, PodUpdate... updates) {
    report(new Breach(rule, Severity.KNOWN, subject), message, like, updates);
  }

  /** Reports what would be a violation if the watch had lost nothing. */
  void unproven(
      WatchRule rule,
      String subject,
      String message,
      @Nullable Precedent like,
      PodUpdate... updates) {
    report(new Breach(rule, Severity.UNPROVEN, subject), message, like, updates);
  }

  private void report(
      Breach breach, String message, @Nullable Precedent like, PodUpdate[] updates) {
    if (reported.add(breach)) {
      PodUpdate last = updates[updates.length - 1];
      findings.accept(
          new Finding(
              breach.rule(),
              breach.severity(),
              last.metadata().fullName(),
              last.place(),
              message,
              Stream.of(updates).distinct().map(Evidence::of).toList(),
              like));
    }
  }

  private record Breach(WatchRule rule, Severity severity, String subject) {}
}
