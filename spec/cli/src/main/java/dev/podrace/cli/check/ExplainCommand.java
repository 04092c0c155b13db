package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import dev.podrace.spec.race.Race;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    sortOptions = false,
    description = "Show a race happening, in the shortest run that breaks its rule.")
public final class ExplainCommand implements Callable<Integer> {
  private final Library library;
  private final Console console;

  @Parameters(paramLabel = "RACE", description = "A race, as 'list' names it.")
  String id = "";

  @Option(names = "--all-steps", description = "Like --full, with the steps of book-keeping too.")
  boolean allSteps;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description =
          "Save the counterexample here (default: under podrace/counterexamples in your cache"
              + " folder).")
  @Nullable Path save;

  @Option(names = "--full", description = Screen.FULL_HELP)
  boolean full;

  @Option(names = "--json", description = "Print one JSON document.")
  boolean json;

  @Mixin SearchOptions options = new SearchOptions();

  public ExplainCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    Race race = library.race(id).orElseThrow(this::noSuchRace);
    Outcome outcome = options.run(Check.of(race).get(0), library, new ProgressLine(console, id));
    Optional<Path> saved =
        Optional.ofNullable(outcome.trace())
            .flatMap(trace -> TraceStore.save(trace, save, console));
    if (json) {
      ObjectNode document = Json.document("podrace-explain");
      document.setAll(ListCommand.describe(race));
      document.set("result", CheckJson.result(outcome, saved));
      document.set(
          "counterexample",
          outcome.trace() == null ? NullNode.instance : TraceFormat.write(outcome.trace()));
      console.out().print(Json.text(document));
    } else {
      Screen screen = new Screen(console, full || allSteps);
      Trace trace = outcome.trace();
      if (trace == null || outcome.exit() != Exit.OK) {
        screen.show(to -> print(to, race, outcome, saved));
      } else if (!screen.fit(to -> print(to, race, outcome, saved))) {
        TraceText.onOneScreen(
            screen, trace, to -> introduce(to, race), to -> conclude(to, race, trace, saved));
      }
    }
    return outcome.exit().code;
  }

  private BadInput noSuchRace() {
    return library.checks(id).isEmpty()
        ? library.unknown(id, console)
        : new BadInput(
            id + " is a survey, and has no bug to explain. Run: " + console.command("check", id));
  }

  private static void introduce(Console console, Race race) {
    console.paragraph("", race.id() + ": " + race.title());
    console.paragraph("", race.story());
    console.paragraph(
        "Upstream: ",
        race.upstream().isEmpty()
            ? "not reported"
            : Text.some(race.upstream().stream().map(Text::link).toList(), 1));
    console.blank();
  }

  private static void conclude(Console console, Race race, Trace trace, Optional<Path> saved) {
    console.paragraph("", "This breaks " + trace.rule() + ": " + trace.statement());
    console.paragraph("The repair: ", race.repair());
    console.line(
        "Add --full for the state at the end and the search's bounds."
            + (saved.isEmpty() ? "" : " To replay the run:"));
    saved.ifPresent(file -> console.line("  " + console.command("replay", file.toString())));
  }

  private void print(Console console, Race race, Outcome outcome, Optional<Path> saved) {
    console.paragraph("", race.id() + ": " + race.title());
    TraceText.section(console, "What goes wrong", race.story());
    TraceText.section(
        console, race.upstream().isEmpty() ? "Not reported upstream" : "Reported upstream", "");
    race.upstream().forEach(report -> console.line("  " + Text.link(report)));
    Trace trace = outcome.trace();
    if (trace != null) {
      TraceText.run(console, trace, allSteps, "The shortest run with the bug put back");
      TraceText.brokenRule(console, trace);
    }
    if (outcome.exit() != Exit.OK) {
      TraceText.section(console, "The race did not show", outcome.problem());
    }
    TraceText.section(console, "Bounds of the search", "");
    outcome.bounds().forEach(bound -> console.paragraph("  - ", bound));
    TraceText.section(console, "The repair", race.repair());
    console.line("  To check the repaired code: " + console.command("check", race.id()));
    saved.ifPresent(file -> TraceText.replayLine(console, file));
  }
}
