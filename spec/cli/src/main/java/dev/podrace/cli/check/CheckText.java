package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Text;
import dev.podrace.kube.Manifests;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.race.Race;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What {@code check --full} prints: each bug as it is found, and then the risks, bounds and
 * verdicts.
 */
final class CheckText implements CheckReport {
  private final Console console;
  private final Library library;
  private final boolean inFull;
  private final boolean allSteps;
  private final Totals totals = new Totals();
  private final List<Outcome> outcomes = new ArrayList<>();

  CheckText(Console console, Library library, boolean inFull, boolean allSteps) {
    this.console = console;
    this.library = library;
    this.inFull = inFull;
    this.allSteps = allSteps;
  }

  @Override
  public void add(Outcome outcome, Optional<Path> saved) {
    outcomes.add(outcome);
    Check check = outcome.check();
    Trace trace = outcome.trace();
    if (check.pod() != null) {
      introduce(check.pod());
    }
    if (outcome.exit() != Exit.OK) {
      console.line(outcome.heading());
      console.paragraph("  ", outcome.problem());
      if (trace != null) {
        tellInFull(trace);
      }
      saved.ifPresent(file -> TraceText.replayLine(console, file));
      console.blank();
    } else if (trace != null) {
      tellBug(library.race(check.race()).orElseThrow(), trace);
    }
  }

  private void introduce(Manifests.Entry pod) {
    PodSpec spec = pod.manifest().spec();
    String inits =
        spec.initContainers().isEmpty()
            ? ""
            : Text.count(spec.initContainers().size(), "init container") + ", ";
    console.line(
        "Pod "
            + pod.manifest().name()
            + " ("
            + pod.location()
            + "): "
            + inits
            + Text.count(spec.containers().size(), "container"));
    if (!pod.unmodelled().isEmpty()) {
      console.line("  Not modelled, so the kubelet's rules are checked as if absent:");
      pod.unmodelled().forEach(path -> console.line("    " + path));
    }
    console.blank();
  }

  private void tellBug(Race race, Trace trace) {
    String report =
        race.upstream().stream().findFirst().map(first -> " (" + first + ")").orElse("");
    console.paragraph("", race.id() + ": " + race.title() + report);
    if (inFull) {
      tellInFull(trace);
    } else {
      new StepTable(console, trace, allSteps).printList();
      console.paragraph("  => ", "breaks " + trace.rule() + ": " + trace.statement());
    }
    console.blank();
  }

  private void tellInFull(Trace trace) {
    TraceText.run(
        console,
        trace,
        allSteps,
        trace.variant().equals(Check.BUGGY)
            ? "The shortest run with the bug put back"
            : "The shortest run");
    if (trace.steps().isEmpty() && trace.loopStart() == null) {
      console.line("  It takes no step: the rule was broken on the way to the setting.");
    }
    TraceText.brokenRule(console, trace);
  }

  @Override
  public void finish(int notRun) {
    if (outcomes.isEmpty()) {
      console.line(NOTHING_TO_CHECK);
      return;
    }
    RiskText risks = new RiskText(outcomes);
    risks.print(console, risks.risks());
    new BoundsText(console, outcomes).print();
    VerdictTable.print(console, outcomes);
    console.blank();
    Totals.printAdvice(console, outcomes);
    List<String> idle = Outcome.idleRules(outcomes);
    if (!idle.isEmpty()) {
      console.paragraph("", "These rules had no case to judge: " + String.join(", ", idle) + ".");
    }
    console.paragraph("", totals.sentence(outcomes, notRun));
    risks.printTotal(console);
    Totals.printNext(console, outcomes);
  }
}
