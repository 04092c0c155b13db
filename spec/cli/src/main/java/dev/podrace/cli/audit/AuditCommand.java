package dev.podrace.cli.audit;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.audit.conform.Conformance;
import dev.podrace.audit.conform.Conformity;
import dev.podrace.audit.read.WatchReader;
import dev.podrace.audit.rule.Audit;
import dev.podrace.audit.rule.Finding;
import dev.podrace.audit.rule.Observed;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.KubeletOption;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import dev.podrace.spec.release.Profile;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "audit",
    description = "Judge a saved or live watch of pods and events.",
    footerHeading = "%nTo record a watch:%n",
    footer = {
      "  kubectl get pods --watch --output-watch-events -o json > pods.json",
      "  kubectl get events --watch --output-watch-events -o json > events.json"
    })
public final class AuditCommand implements Callable<Integer> {
  private final Library library;
  private final Console console;
  private Exit exit = Exit.OK;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Pods or events, as JSON or YAML, gzipped or not; - is standard input.")
  List<String> files = new ArrayList<>();

  @Option(names = "--full", description = Screen.FULL_HELP)
  boolean full;

  @Option(names = "--json", description = "Print one JSON document, at the end of the input.")
  boolean json;

  @Mixin KubeletOption kubelet = new KubeletOption();

  @Option(
      names = "--conform",
      description =
          "Also search for a run of the kubelet that publishes each pod's statuses; with no"
              + " --kubelet, say which releases have one.")
  boolean conform;

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description =
          "With --conform: give a pod up as incomplete beyond N states (default: 2,000,000).")
  @Nullable Long maxStates;

  public AuditCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    // What comes through a pipe may never end, so each finding is printed as it comes.
    Screen screen = new Screen(console, full || files.stream().anyMatch(AuditCommand::isStream));
    AuditReport report = json ? new AuditJson(library, console) : new AuditText(library, screen);
    Optional<Profile> named = kubelet.named();
    Audit audit =
        new Audit(Audit.MEMORY, finding -> report(named.map(finding::on).orElse(finding), report));
    Optional<ConformAudit> conforming =
        conformance(named)
            .map(search -> new ConformAudit(search, judged -> report(judged, report)));
    Consumer<Observed> observer =
        observed -> {
          audit.observe(observed);
          conforming.ifPresent(each -> each.observe(observed));
        };
    Gaps gaps = new Gaps(screen.console());
    new WatchInputs(console, /* keepJson= */ conform, observer, gaps::add, audit::settle)
        .read(files);
    if (audit.pods() == 0) {
      String found = audit.events() == 0 ? "found no pod. " : "found events, but no pod. ";
      throw new BadInput(String.join(", ", files) + ": " + found + WatchReader.HOW_TO_RECORD);
    }
    audit.finish();
    conforming.ifPresent(ConformAudit::finish);
    noteWhatWasNotJudged(audit, gaps);
    report.finish(audit, gaps);
    return (exit == Exit.OK && gaps.leaveNoVerdict(audit) ? Exit.INCOMPLETE : exit).code;
  }

  private static boolean isStream(String file) {
    File named = new File(file);
    return file.equals("-") || (named.exists() && !named.isFile() && !named.isDirectory());
  }

  private Optional<Conformance> conformance(Optional<Profile> named) {
    if (maxStates != null && (!conform || maxStates < 1)) {
      throw new BadInput(
          conform ? "--max-states must be at least 1" : "--max-states needs --conform");
    }
    return Optional.of(
            new Conformance(
                named.map(List::of).orElse(Profile.releases()),
                requireNonNullElse(maxStates, Conformance.MAX_STATES)))
        .filter(any -> conform);
  }

  private void report(Finding finding, AuditReport report) {
    if (finding.severity() == Finding.Severity.VIOLATION) {
      exit = Exit.VIOLATION;
    }
    report.add(finding);
  }

  private void report(ConformAudit.Judged judged, AuditReport report) {
    if (judged.conformity().verdict() == Conformity.Verdict.INCOMPLETE && exit == Exit.OK) {
      exit = Exit.INCOMPLETE;
    }
    judged.finding().ifPresent(finding -> report(finding, report));
    report.add(judged);
  }

  private static void noteWhatWasNotJudged(Audit audit, Gaps gaps) {
    if (gaps.leaveNoVerdict(audit)) {
      gaps.note("incomplete: too much of the input could not be read");
    }
    if (audit.events() == 0) {
      gaps.note(
          "note: no events were given, so sandbox warnings and probe failures were not judged");
    } else if (audit.unjudgedProbeEffects() > 0) {
      gaps.note(
          "note: events are lacking from the time of "
              + Text.count(audit.unjudgedProbeEffects(), "possible probe failure")
              + ", which went unjudged");
    }
    if (audit.forgotCounterparts()) {
      gaps.note(
          "warning: pods and events were paired only within the latest "
              + Text.number(Audit.MEMORY)
              + " pods, so findings that need both may be missing; audit a namespace at a time");
    }
  }
}
