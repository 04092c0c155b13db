package dev.podrace.cli.audit;

import dev.podrace.audit.rule.Audit;
import dev.podrace.audit.rule.Finding;
import dev.podrace.audit.rule.Precedent;
import dev.podrace.cli.check.Library;
import java.util.Optional;

/** Where the findings of an audit go. */
interface AuditReport {
  void add(Finding finding);

  /** Adds what {@code --conform} says of a pod. A refusal has come as a finding too. */
  void add(ConformAudit.Judged judged);

  /** Ends the report, when all input has been read. */
  void finish(Audit audit, Gaps gaps);

  /** Returns the id of the catalogued race that the finding is like, if there is one. */
  static Optional<String> race(Finding finding, Library library) {
    return Optional.ofNullable(finding.precedent())
        .map(Precedent::race)
        .filter(id -> library.race(id).isPresent());
  }
}
