package dev.podrace.cli.audit;

import dev.podrace.audit.conform.Conformity;
import dev.podrace.audit.rule.Audit;
import dev.podrace.audit.rule.Evidence;
import dev.podrace.audit.rule.Finding;
import dev.podrace.audit.rule.Precedent;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Prints the gravest findings that fit on a screen, or else each as it comes, and then a summary.
 */
final class AuditText implements AuditReport {
  private static final int RULES_NAMED = 8;

  /** What is said of a finding or a pod. Those of a lower rank are shown first. */
  private record Held(int rank, long place, Consumer<Console> text) {}

  private final Library library;
  private final Screen screen;
  private final List<Held> held = new ArrayList<>();
  private final Map<String, Long> rules = new TreeMap<>();
  private long entries;
  private final Map<Finding.Severity, Long> severities = new EnumMap<>(Finding.Severity.class);
  private final Map<Conformity.Verdict, Long> verdicts = new EnumMap<>(Conformity.Verdict.class);

  private final Explaining explaining = new Explaining();

  AuditText(Library library, Screen screen) {
    this.library = library;
    this.screen = screen;
  }

  @Override
  public void add(Finding finding) {
    severities.merge(finding.severity(), 1L, Long::sum);
    rules.merge(finding.rule().id(), 1L, Long::sum);
    hold(finding.severity() == Finding.Severity.VIOLATION ? 0 : 2, to -> tell(to, finding));
  }

  private void hold(int rank, Consumer<Console> text) {
    if (screen.isFull()) {
      screen.show(text);
      return;
    }
    held.add(new Held(rank, entries++, text));
    held.sort(Comparator.comparingInt(Held::rank));
    if (held.size() > Screen.LINES) {
      held.remove(Screen.LINES);
    }
  }

  private void tell(Console console, Finding finding) {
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
      console.line("  upstream: " + precedent.upstream().map(Text::link).orElse("not reported"));
      console.line(
          "  fixed: "
              + precedent.fixedIn().map(release -> "in " + release).orElse("not yet")
              + (precedent.releases().isEmpty()
                  ? ""
                  : "; known in " + Explaining.words(precedent.releases())));
    }
    console.blank();
  }

  @Override
  public void add(ConformAudit.Judged judged) {
    Conformity conformity = judged.conformity();
    verdicts.merge(conformity.verdict(), 1L, Long::sum);
    explaining.add(conformity);
    String pod = judged.place() + ": " + Json.name(conformity.verdict()) + ": pod " + judged.pod();
    if (conformity.verdict() == Conformity.Verdict.INCOMPLETE) {
      hold(1, to -> to.line(pod + ": " + conformity.unjudged()));
    } else if (conformity.verdict() == Conformity.Verdict.CONFORMS) {
      String line =
          pod
              + (conformity.fitting().isEmpty()
                  ? ": no kubelet has reported on it"
                  : ", with "
                      + explanation(conformity)
                      + ", on "
                      + Explaining.words(conformity.releases()));
      hold(3, to -> to.line(line));
    }
  }

  private static String explanation(Conformity conformity) {
    List<String> faults = conformity.faults();
    return (faults.isEmpty()
            ? "no fault"
            : Text.count(faults.size(), "fault") + " (" + String.join("; ", faults) + ")")
        + " and "
        + (conformity.restarts() == 0
            ? "no kubelet restart"
            : Text.count(conformity.restarts(), "kubelet restart"));
  }

  @Override
  public void finish(Audit audit, Gaps gaps) {
    screen.showMost(
        held.size(),
        (to, count) -> {
          held.stream()
              .limit(count)
              .sorted(Comparator.comparingLong(Held::place))
              .forEach(each -> each.text().accept(to));
          if (count < entries) {
            to.line(Screen.more(entries - count, "result"));
            List<String> counts =
                rules.entrySet().stream()
                    .map(each -> each.getKey() + " " + Text.number(each.getValue()))
                    .toList();
            to.paragraph(
                "Findings by rule: ",
                counts.isEmpty() ? "none" : Text.some(counts, RULES_NAMED) + ".");
          }
          summarise(to, audit, gaps);
        });
  }

  private void summarise(Console console, Audit audit, Gaps gaps) {
    long violations = severities.getOrDefault(Finding.Severity.VIOLATION, 0L);
    long known = severities.getOrDefault(Finding.Severity.KNOWN, 0L);
    long unproven = severities.getOrDefault(Finding.Severity.UNPROVEN, 0L);
    explaining.sentence().ifPresent(console::line);
    if (!verdicts.isEmpty()) {
      console.line(
          "Conformance: "
              + verdicts.entrySet().stream()
                  .map(each -> Json.name(each.getKey()) + " " + Text.number(each.getValue()))
                  .collect(Collectors.joining(", "))
              + ".");
    }
    console.line(
        "%s, %s, %s: %s%s%s.%s"
            .formatted(
                Text.count(audit.pods(), "pod"),
                Text.count(audit.updates(), "update"),
                Text.count(audit.events(), "event"),
                violations == 0 ? "no violation" : Text.count(violations, "violation"),
                known == 0 ? "" : ", " + Text.count(known, "known bug"),
                unproven == 0 ? "" : ", " + Text.count(unproven, "unproven finding"),
                gaps.count() == 0
                    ? ""
                    : " Not judged: " + Text.count(gaps.count(), "part") + " of the input."));
  }
}
