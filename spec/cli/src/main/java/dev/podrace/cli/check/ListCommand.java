package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.KubeletOption;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import dev.podrace.model.cell.Lists;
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
        "List the races, with their upstream reports; with --kubelet, the races and differences of"
            + " that release.")
public final class ListCommand implements Callable<Integer> {
  private static final int ALWAYS_TOLD = 2;

  private final Library library;
  private final Console console;

  @Option(names = "--full", description = Screen.FULL_HELP)
  boolean full;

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
    int races = library.racesOf(release).size();
    List<Trait> traits = release.traits();
    new Screen(console, full)
        .showMost(
            traits.size(),
            (to, told) -> {
              for (Trait trait : traits.subList(0, told)) {
                Optional<Race> race = library.race(trait.id());
                to.line(trait.id() + (race.isPresent() ? "" : " (a difference)"));
                to.paragraph(
                    "    ",
                    trait.words()
                        + (trait.isModelled()
                            ? ""
                            : " It is left out of this profile's searches."));
                race.ifPresent(each -> printUpstream(to, each));
                trait.endsWith().ifPresent(later -> to.line("    gone in " + later));
              }
              printNames(to, "The others", traits.stream().skip(told).map(Trait::id).toList());
              to.blank();
              to.line(
                  "Kubelet %s: %s and %s from the shipped code."
                      .formatted(
                          release.label(),
                          Text.count(races, "race"),
                          Text.count(traits.size() - races, "other difference")));
            });
  }

  private static void printUpstream(Console console, Race race) {
    console.paragraph(
        "    upstream: ",
        race.upstream().isEmpty() ? "not reported" : String.join(", ", race.upstream()));
  }

  /** These lines are indented, so that a line which is not still begins with one name. */
  private static void printNames(Console console, String which, List<String> names) {
    if (!names.isEmpty()) {
      console.line("  " + which + ", which --full describes:");
      Text.wrap(String.join(" ", names), console.width() - 4, false)
          .forEach(line -> console.line("    " + line));
    }
  }

  private void printText() {
    Screen screen = new Screen(console, full);
    int races = library.races().size();
    int fewest = Math.min(races, ALWAYS_TOLD);
    if (!screen.fitMost(
        races + library.surveys().size(),
        fewest,
        (to, told) -> print(to, told, Integer.MAX_VALUE))) {
      screen.showMost(
          Screen.LINES,
          (to, share) -> print(to, fewest, library.ids().size() * share / Screen.LINES));
    }
  }

  /** Describes so many of the races and surveys, and names so many more. */
  private void print(Console to, int told, int named) {
    for (Race race : library.races().stream().limit(told).toList()) {
      to.line(race.id());
      to.paragraph("    ", race.title());
      printUpstream(to, race);
    }
    for (Survey survey : library.surveys().subList(0, Math.max(0, told - library.races().size()))) {
      to.line(survey.id() + " (a survey of the shipped code, with no bug put back)");
      to.paragraph("    ", survey.title());
    }
    List<String> rest = library.ids().stream().skip(told).limit(named).toList();
    List<String> races = Lists.without(rest, id -> library.race(id).isEmpty());
    printNames(to, "The other races", races);
    printNames(to, "Surveys of the shipped code", Lists.without(rest, races::contains));
    if (told + rest.size() < library.ids().size()) {
      to.line("  " + Screen.more(library.ids().size() - told - rest.size(), "name"));
    }
    to.blank();
    to.line(
        Text.count(library.races().size(), "race")
            + ". To see one happen: "
            + to.command("explain", "RACE"));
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
