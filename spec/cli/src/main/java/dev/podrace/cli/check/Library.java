package dev.podrace.cli.check;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.kube.Manifests;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.spec.race.Catalogue;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.race.Survey;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.scenario.UserPod;
import dev.podrace.spec.world.Scenario;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * All that the commands can check.
 *
 * @param userPod makes the scenario for a user's pod
 * @param maxContainers the most that {@code userPod} takes, init containers included
 */
public record Library(
    List<Race> races,
    List<Survey> surveys,
    List<Rule> rules,
    Function<PodManifest, Scenario> userPod,
    int maxContainers) {
  public static Library shipped() {
    return new Library(
        Catalogue.races(),
        Catalogue.surveys(),
        Catalogue.rules(),
        UserPod::scenario,
        UserPod.MAX_CONTAINERS);
  }

  /** Finds a race, or a suspected bug, which is searched only when it is named. */
  public Optional<Race> race(String id) {
    return Stream.concat(races.stream(), Catalogue.suspects().stream())
        .filter(race -> race.id().equals(id))
        .findFirst();
  }

  /** Returns the races that a release has. */
  List<Race> racesOf(Profile release) {
    return release.traits().stream().flatMap(trait -> race(trait.id()).stream()).toList();
  }

  public List<String> ids() {
    return Stream.concat(races.stream().map(Race::id), surveys.stream().map(Survey::id)).toList();
  }

  /** Returns the checks of a race or a survey, or none for an unknown name. */
  List<Check> checks(String id) {
    return race(id)
        .map(Check::of)
        .orElseGet(
            () -> surveys.stream().filter(each -> each.id().equals(id)).map(Check::of).toList());
  }

  /** Returns a rule's sentence, or "" if it has none. */
  String statement(String rule) {
    return Stream.concat(rules.stream(), races.stream().map(Race::rule))
        .filter(each -> each.id().equals(rule))
        .map(Rule::statement)
        .findFirst()
        .orElse("");
  }

  BadInput unknown(String id, Console console) {
    String wanted = id.toLowerCase(Locale.ROOT);
    LevenshteinDistance distance = new LevenshteinDistance(Math.max(2, wanted.length() / 3));
    String close =
        ids().stream()
            .filter(each -> each.contains(wanted) || distance.apply(each, wanted) >= 0)
            .limit(5)
            .collect(Collectors.joining(" or "));
    String hint = close.isEmpty() ? "" : " Did you mean " + close + "?";
    if (wanted.matches(".*\\.(ya?ml|json)")) {
      hint = " To check a manifest, run: " + console.command("check", "-f", id) + " .";
    }
    return new BadInput(
        "no race is named '"
            + id
            + "'."
            + hint
            + " For the names, run: "
            + console.command("list"));
  }

  Manifests.Entry requireSmallEnough(Manifests.Entry pod) {
    int containers = pod.manifest().spec().allContainers().size();
    if (containers > maxContainers) {
      throw new BadInput(
          pod.location()
              + ": the pod "
              + pod.manifest().name().name()
              + " has "
              + containers
              + " containers, init containers included, and the most that can be checked is "
              + maxContainers
              + ". Leave out those that behave like another.");
    }
    return pod;
  }
}
