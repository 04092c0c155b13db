package dev.podrace.cli.check;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Text;
import dev.podrace.explorer.Verdict;
import dev.podrace.kube.Manifests;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.race.Race;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells each bug as it is found, and leaves the bounds and the verdicts for the end. */
final class CheckText implements CheckReport {
  private final Console console;
  private final Library library;
  private final boolean inFull;
  private final boolean allSteps;
  private final long start = System.nanoTime();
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
      console.line(
          (outcome.exit() == Exit.INCOMPLETE ? "INCOMPLETE: " : "FAILED: ") + check.label());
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
      console.line("  Not modelled, so checked as if absent:");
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
      console.line("This shard has nothing to check.");
      return;
    }
    printBounds();
    VerdictTable.print(console, outcomes);
    console.blank();
    for (Outcome each : outcomes) {
      String name = VerdictTable.name(each.check(), outcomes);
      each.advice().ifPresent(advice -> console.paragraph("", name + ": " + advice + "."));
    }
    List<String> idle = Outcome.idleRules(outcomes);
    if (!idle.isEmpty()) {
      console.paragraph("", "These rules had no case to judge: " + String.join(", ", idle) + ".");
    }
    console.paragraph("", summary(notRun));
    outcomes.stream()
        .filter(each -> each.check().mustBreak() != null)
        .findFirst()
        .ifPresent(
            first ->
                console.line(
                    "For the whole story of a race: "
                        + console.command("explain", first.check().race())));
  }

  /** Prints each bound once for all, or else once for a race, or else for its variant. */
  private void printBounds() {
    List<String> common = shared(outcomes, List.of());
    Map<Object, List<Outcome>> subjects = new LinkedHashMap<>();
    for (Outcome each : outcomes) {
      subjects
          .computeIfAbsent(
              requireNonNullElse(each.check().pod(), each.check().race()),
              unused -> new ArrayList<>())
          .add(each);
    }
    console.line("Bounds (a verdict says nothing beyond them)");
    if (subjects.size() == 1) {
      common.forEach(bound -> console.paragraph("  - ", bound));
    } else {
      printBounds("all", common);
    }
    for (List<Outcome> variants : subjects.values()) {
      List<String> own = shared(variants, common);
      printBounds(VerdictTable.name(variants.get(0).check(), outcomes), own);
      List<String> said = Stream.concat(common.stream(), own.stream()).toList();
      variants.forEach(each -> printBounds(each.check().label(), shared(List.of(each), said)));
    }
    console.blank();
  }

  private void printBounds(String subject, List<String> bounds) {
    if (!bounds.isEmpty()) {
      // Full stops part them, since a bound may itself have commas and semicolons.
      console.paragraph(
          "  - ",
          subject + ": " + bounds.stream().map(Text::sentence).collect(Collectors.joining(" ")));
    }
  }

  private static List<String> shared(List<Outcome> group, List<String> except) {
    return group.get(0).bounds().stream()
        .filter(
            bound ->
                !except.contains(bound)
                    && group.stream().allMatch(each -> each.bounds().contains(bound)))
        .toList();
  }

  private String summary(int notRun) {
    long shown = count(each -> each.exit() == Exit.OK && each.verdict() == Verdict.VIOLATED);
    long held = count(each -> each.exit() == Exit.OK && each.verdict() == Verdict.HOLDS);
    long failed = count(each -> each.exit() == Exit.VIOLATION);
    long incomplete = count(each -> each.exit() == Exit.INCOMPLETE);
    List<String> parts = new ArrayList<>();
    if (failed > 0) {
      parts.add(Text.count(failed, "check") + " failed");
    }
    if (incomplete > 0) {
      parts.add(Text.count(incomplete, "check") + " did not finish");
    }
    if (shown > 0) {
      parts.add(Text.count(shown, "bug") + " shown");
    }
    if (held > 0) {
      parts.add(
          "every rule holds in " + held + " exhaustive " + (held == 1 ? "search" : "searches"));
    }
    if (notRun > 0) {
      parts.add(CheckReport.stoppedEarly(notRun));
    }
    long states = outcomes.stream().mapToLong(each -> each.size().states()).sum();
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    return (failed > 0 ? "FAILED: " : incomplete > 0 ? "INCOMPLETE: " : "OK: ")
        + String.join("; ", parts)
        + " ("
        + Text.count(states, "state")
        + ", "
        + Text.seconds(time)
        + ").";
  }

  private long count(Predicate<Outcome> test) {
    return outcomes.stream().filter(test).count();
  }
}
