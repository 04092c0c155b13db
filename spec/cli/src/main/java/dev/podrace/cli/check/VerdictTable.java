package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import java.util.ArrayList;
import java.util.List;

/** A row for each check. */
final class VerdictTable {
  private static final int FIRST_NUMBER = 4;
  private static final int LAST_NUMBER = 6;

  private VerdictTable() {}

  static void print(Console console, List<Outcome> outcomes) {
    boolean onlyPods = outcomes.stream().allMatch(each -> each.check().pod() != null);
    List<String> head =
        List.of(
            onlyPods ? "POD" : "RACE", "VARIANT", "VERDICT", "RULE", "STATES", "STEPS", "TIME", "");
    List<List<String>> rows = outcomes.stream().map(each -> row(each, outcomes)).toList();
    int[] widths = new int[head.size()];
    for (int i = 0; i < widths.length; i++) {
      widths[i] = head.get(i).length();
      for (List<String> row : rows) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    console.line(align(head, widths));
    for (int i = 0; i < rows.size(); i++) {
      console.line(align(rows.get(i), widths));
      String repair = outcomes.get(i).check().repair();
      if (repair != null) {
        console.paragraph("    ", repair);
      }
    }
  }

  /** Returns a check's name, and for a pod that shares it with another, its place too. */
  static String name(Check check, List<Outcome> all) {
    long namesakes = all.stream().filter(each -> each.check().race().equals(check.race())).count();
    return check.pod() != null && namesakes > 1
        ? Text.escape(check.race() + " (" + check.pod().location() + ")")
        : check.race();
  }

  private static List<String> row(Outcome outcome, List<Outcome> all) {
    Check check = outcome.check();
    Trace trace = outcome.trace();
    String rule =
        switch (outcome.verdict()) {
          case HOLDS -> check.mustBreak() == null ? "all" : check.mustBreak().id();
          case VIOLATED -> trace == null ? "(a goal is unreachable)" : trace.rule();
          case INCOMPLETE -> "(" + outcome.limit() + ")";
        };
    return List.of(
        check.repair() == null ? name(check, all) : "  with one repair alone:",
        check.variant(),
        Json.name(outcome.verdict()),
        rule,
        Text.number(outcome.size().states()),
        trace == null ? "-" : Text.number(trace.steps().size()),
        Text.seconds(outcome.time()),
        outcome.exit() == Exit.OK ? "ok" : outcome.exit() == Exit.VIOLATION ? "FAILED" : "?");
  }

  private static String align(List<String> cells, int[] widths) {
    List<String> padded = new ArrayList<>();
    for (int i = 0; i < widths.length; i++) {
      String gap = " ".repeat(widths[i] - cells.get(i).length());
      padded.add(i >= FIRST_NUMBER && i <= LAST_NUMBER ? gap + cells.get(i) : cells.get(i) + gap);
    }
    return String.join("  ", padded);
  }
}
