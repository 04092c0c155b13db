package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Text;
import dev.podrace.explorer.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The last lines of {@code check}. It times the command from its own creation. */
final class Totals {
  private final long start = System.nanoTime();

  String sentence(List<Outcome> outcomes, int notRun) {
    long shown =
        count(outcomes, each -> each.exit() == Exit.OK && each.verdict() == Verdict.VIOLATED);
    long held = count(outcomes, each -> each.exit() == Exit.OK && each.verdict() == Verdict.HOLDS);
    long failed = count(outcomes, each -> each.exit() == Exit.VIOLATION);
    long incomplete = count(outcomes, each -> each.exit() == Exit.INCOMPLETE);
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

  private static long count(List<Outcome> outcomes, Predicate<Outcome> test) {
    return outcomes.stream().filter(test).count();
  }

  /** Says how far each pod was searched. */
  static void printAdvice(Console console, List<Outcome> outcomes) {
    for (Outcome each : outcomes) {
      String name = VerdictTable.name(each.check(), outcomes);
      each.advice().ifPresent(advice -> console.paragraph("", name + ": " + advice + "."));
    }
  }

  /** Names the command to try next, if a race was checked. */
  static void printNext(Console console, List<Outcome> outcomes) {
    outcomes.stream()
        .filter(each -> each.check().mustBreak() != null)
        .findFirst()
        .ifPresent(
            first ->
                console.line(
                    "For the whole story of a race: "
                        + console.command("explain", first.check().race())));
  }
}
