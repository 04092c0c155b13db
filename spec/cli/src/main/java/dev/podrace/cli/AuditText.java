package dev.podrace.cli;

import dev.podrace.spec.audit.Audit;
import dev.podrace.spec.audit.Evidence;
import dev.podrace.spec.audit.Finding;
import dev.podrace.spec.audit.Precedent;

/** Prints each finding as it comes, and a summary at the end. */
final class AuditText implements AuditReport {
  private final Library library;
  private final Console console;
  private long violations;
  private long known;

  AuditText(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public void add(Finding finding) {
    if (finding.severity() == Finding.Severity.VIOLATION) {
      violations++;
    } else {
      known++;
    }
    console.line(
        "%s: %s: %s: pod %s"
            .formatted(
                finding.place(),
                Json.name(finding.severity()),
                finding.rule().id(),
                finding.pod()));
    console.paragraph("  ", Text.sentence(finding.message()));
    for (Evidence evidence : finding.evidence()) {
      console.line("    " + evidence.place());
      console.paragraph("      ", evidence.summary());
    }
    console.paragraph("  rule: ", finding.rule().statement());
    Precedent precedent = finding.precedent();
    if (precedent != null) {
      AuditReport.race(finding, library)
          .ifPresent(race -> console.line("  race: " + console.command("explain", race)));
      console.line("  upstream: " + Text.link(precedent.upstream()));
    }
    console.blank();
    console.out().flush();
  }

  @Override
  public void finish(Audit audit) {
    console.line(
        "%s, %s, %s: %s%s."
            .formatted(
                Text.count(audit.pods(), "pod"),
                Text.count(audit.updates(), "update"),
                Text.count(audit.events(), "event"),
                violations == 0 ? "no violation" : Text.count(violations, "violation"),
                known == 0 ? "" : ", " + Text.count(known, "known bug") + " of kubelet 1.34"));
  }
}
