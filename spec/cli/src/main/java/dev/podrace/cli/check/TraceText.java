package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Tells a counterexample in full. */
final class TraceText {
  private TraceText() {}

  /** Prints the setting, the steps and how things then stand. */
  static void run(Console console, Trace trace, boolean allSteps, String heading) {
    section(console, "The setting", trace.setting());
    Trace.Folded folded = trace.folded();
    if (folded != null && !allSteps) {
      section(console, Trace.Folded.HEADING, "");
      folded.after().forEach(line -> console.paragraph("  - ", line));
    }
    StepTable table = new StepTable(console, trace, allSteps);
    int hidden = trace.steps().size() - table.size();
    console.blank();
    console.line(
        heading
            + " ("
            + Text.count(table.size(), "step")
            + (hidden == 0
                ? ""
                : "; "
                    + hidden
                    + " more, of "
                    + (folded == null ? "" : "the start and ")
                    + "book-keeping, hidden: --all-steps shows them")
            + ")");
    console.blank();
    table.printLanes();
    if (!trace.ending().isEmpty()) {
      console.blank();
      console.line("How things stand at the end");
      trace.ending().forEach(line -> console.paragraph("  - ", line));
    }
  }

  /** Prints the steps that matter between two texts: in columns, as a list, or the last of them. */
  static void onOneScreen(
      Screen screen, Trace trace, Consumer<Console> before, Consumer<Console> after) {
    BiConsumer<Console, Consumer<StepTable>> text =
        (to, steps) -> {
          before.accept(to);
          Trace.Folded folded = trace.folded();
          to.paragraph(
              "The setting: ",
              trace.setting() + (folded == null ? "" : " " + Trace.Folded.HEADING + ":"));
          steps.accept(new StepTable(to, trace, false));
          after.accept(to);
        };
    if (!screen.fit(to -> text.accept(to, StepTable::printLanes))) {
      screen.showMost(
          new StepTable(screen.console(), trace, false).size(),
          (to, count) -> text.accept(to, table -> table.printLast(count)));
    }
  }

  static void brokenRule(Console console, Trace trace) {
    section(console, "The broken rule: " + trace.rule(), trace.statement());
  }

  static void replayLine(Console console, Path saved) {
    console.blank();
    console.line("To replay it on the real classes");
    console.line("  " + console.command("replay", saved.toString()));
  }

  static void section(Console console, String heading, String text) {
    console.blank();
    console.line(heading);
    if (!text.isBlank()) {
      console.paragraph("  ", text);
    }
  }
}
