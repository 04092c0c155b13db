package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.KubeletOption;
import dev.podrace.cli.io.Text;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.race.Survey;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.release.Trait;
import dev.podrace.spec.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description =
        "List the races, with their upstream reports; with --kubelet, the races and differences of that release.")
public final class ListCommand implements Callable<Integer> {
  private final Library library;
  private final Console console;

  @Option(names = "--json", description = "Print one JSON document.")
  boolean json;

  @Mixin KubeletOption kubelet = new KubeletOption();

  public ListCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    Optional<Profile> release = kubelet.named();
    if (json) {
      printJson(release);
    } else {
      release.ifPresentOrElse(this::printProfile, this::printText);
    }
    return Exit.OK.code;
  }

  private void printProfile(Profile release) {
    List<Race> races = library.racesOf(release);
    for (Trait trait : release.traits()) {
      Optional<Race> race = library.race(trait.id());
      console.line(trait.id() + (race.isPresent() ? "" : " (a difference)"));
      console.paragraph(
          "    ",
          trait.words()
              + (trait.isModelled() ? "" : " It is left out of this profile's searches."));
      race.ifPresent(this::printUpstream);
      trait.endsWith().ifPresent(later -> console.line("    gone in " + later));
    }
    console.blank();
    console.line(
        "Kubelet %s: %s and %s from the shipped code."
            .formatted(
                release.label(),
                Text.count(races.size(), "race"),
                Text.count(release.traits().size() - races.size(), "other difference")));
  }

  private void printUpstream(Race race) {
    console.paragraph(
        "    upstream: ",
        race.upstream().isEmpty() ? "not reported" : String.join(", ", race.upstream()));
  }

  private void printText() {
    for (Race race : library.races()) {
      console.line(race.id());
      console.paragraph("    ", race.title());
      printUpstream(race);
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

  private void printJson(Optional<Profile> release) {
    ObjectNode document = Json.document("podrace-list");
    document.set(
        "races",
        Json.tree(
            release.map(library::racesOf).orElse(library.races()).stream()
                .map(ListCommand::describe)
                .toList()));
    release.ifPresent(
        profile -> {
          ArrayNode traits = document.put("kubelet", profile.label()).putArray("differences");
          for (Trait trait : profile.traits()) {
            traits
                .addObject()
                .put("id", trait.id())
                .put("race", library.race(trait.id()).isPresent())
                .put("words", trait.words())
                .put("modelled", trait.isModelled())
                .put("goneIn", trait.endsWith().orElse(null));
          }
        });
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
