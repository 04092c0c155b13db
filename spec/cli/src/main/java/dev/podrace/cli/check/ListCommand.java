package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.race.Survey;
import dev.podrace.spec.rule.Rule;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List the races, with their upstream reports.")
public final class ListCommand implements Callable<Integer> {
  private final Library library;
  private final Console console;

  @Option(names = "--json", description = "Print one JSON document.")
  boolean json;

  public ListCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    if (json) {
      printJson();
    } else {
      printText();
    }
    return Exit.OK.code;
  }

  private void printText() {
    for (Race race : library.races()) {
      console.line(race.id());
      console.paragraph("    ", race.title());
      console.paragraph(
          "    upstream: ",
          race.upstream().isEmpty() ? "not reported" : String.join(", ", race.upstream()));
    }
    for (Survey survey : library.surveys()) {
      console.line(survey.id() + " (a survey of the shipped code, with no bug put back)");
      console.paragraph("    ", survey.title());
    }
    console.blank();
    console.line(
        Text.count(library.races().size(), "race")
            + ". To see one happen: "
            + console.command("explain", "RACE"));
  }

  private void printJson() {
    ObjectNode document = Json.document("podrace-list");
    document.set("races", Json.tree(library.races().stream().map(ListCommand::describe).toList()));
    ArrayNode surveys = document.putArray("surveys");
    library
        .surveys()
        .forEach(each -> surveys.addObject().put("race", each.id()).put("title", each.title()));
    ArrayNode rules = document.putArray("rules");
    for (Rule rule : library.rules()) {
      rules
          .addObject()
          .put("rule", rule.id())
          .put("kind", Json.name(rule.kind()))
          .put("statement", rule.statement());
    }
    console.out().print(Json.text(document));
  }

  static ObjectNode describe(Race race) {
    ObjectNode node =
        Json.MAPPER.createObjectNode().put("race", race.id()).put("title", race.title());
    node.set("upstream", Json.tree(race.upstream()));
    node.set("links", Json.tree(race.upstream().stream().map(Text::link).toList()));
    return node.put("rule", race.rule().id())
        .put("story", race.story())
        .put("repair", race.repair());
  }
}
