package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description = "Take a saved counterexample again, step by step, on the real classes.")
public final class ReplayCommand implements Callable<Integer> {
  private final Library library;
  private final Console console;

  @Parameters(
      paramLabel = "FILE",
      description = "A file that 'explain' or 'check' saved; - is standard input.")
  Path file = Path.of("-");

  @Option(names = "--full", description = Screen.FULL_HELP)
  boolean full;

  @Option(names = "--json", description = "Print one JSON document.")
  boolean json;

  public ReplayCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    Rerun rerun = Rerun.of(read(), library);
    if (json) {
      printJson(rerun);
    } else {
      printText(rerun);
    }
    return rerun.ending().exit.code;
  }

  private Trace read() {
    boolean piped = file.toString().equals("-");
    try (InputStream in = piped ? console.in() : Files.newInputStream(file)) {
      return TraceFormat.read(piped ? "standard input" : file.toString(), in);
    } catch (IOException e) {
      throw BadInput.unreadable(file, e);
    }
  }

  private void printJson(Rerun rerun) {
    Trace trace = rerun.trace();
    ObjectNode document =
        Json.document("podrace-replay")
            .put("race", trace.race())
            .put("variant", trace.variant())
            .put("rule", trace.rule())
            .put("outcome", Json.name(rerun.ending()))
            .put("stepsTaken", rerun.taken())
            .put("reason", rerun.reason())
            .put("loopStart", trace.loopStart());
    document.set("steps", Json.tree(trace.steps()));
    document.set("ending", Json.tree(trace.ending()));
    console.out().print(Json.text(document));
  }

  private void printText(Rerun rerun) {
    Screen screen = new Screen(console, full);
    Trace trace = rerun.trace();
    boolean diverged = rerun.ending() == Rerun.Ending.DIVERGED;
    boolean whole =
        screen.fit(
            to -> {
              introduce(to, trace);
              TraceText.run(
                  to,
                  trace,
                  true,
                  diverged ? "The run as it was saved" : "The run, on the real classes");
              conclude(to, rerun);
            });
    if (!whole) {
      TraceText.onOneScreen(
          screen,
          trace,
          to -> introduce(to, trace),
          to -> {
            to.line(
                "With --full, all "
                    + Text.count(trace.steps().size(), "step")
                    + " are shown and numbered, book-keeping included.");
            conclude(to, rerun);
          });
    }
  }

  private static void introduce(Console console, Trace trace) {
    String code =
        trace.variant().equals(Check.BUGGY) ? "with the bug put back" : "on the shipped code";
    console.paragraph(
        "",
        "Replay of "
            + (trace.pod() == null ? "" : "pod ")
            + trace.race()
            + ", "
            + (trace.repair() == null ? code : "with one repair: " + trace.repair()));
  }

  private static void conclude(Console console, Rerun rerun) {
    Trace trace = rerun.trace();
    TraceText.section(console, "The rule: " + trace.rule(), trace.statement());
    console.blank();
    String where =
        rerun.taken() < trace.steps().size()
            ? "at step " + (rerun.taken() + 1)
            : "after its last step";
    console.paragraph(
        "",
        switch (rerun.ending()) {
          case VIOLATED -> "Confirmed: this run breaks " + trace.rule() + ".";
          case NOT_VIOLATED -> "The run completes, and no longer breaks " + trace.rule() + ".";
          case DIVERGED ->
              "The run diverges "
                  + where
                  + ": "
                  + rerun.reason()
                  + ". The model has changed since the file was saved, so there is no verdict.";
        });
  }
}
