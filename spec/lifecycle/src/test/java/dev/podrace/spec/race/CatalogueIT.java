package dev.podrace.spec.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.component.Concurrency;
import dev.podrace.spec.GeneratedPage;
import dev.podrace.spec.Searches;
import dev.podrace.spec.check.Effort;
import dev.podrace.spec.check.Race;
import dev.podrace.spec.check.Scenario;
import dev.podrace.spec.check.Survey;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All that {@code podrace check} runs, over both implementations of the components. */
class CatalogueIT {
  private static final Effort LOCKING = Effort.DEFAULT.over(Concurrency.LOCKING);
  private static final Effort LOCK_FREE = Effort.DEFAULT.over(Concurrency.LOCK_FREE);
  private static final Map<String, Progress> SIZES = new HashMap<>();

  static Stream<Named<Race>> races() {
    return Catalogue.races().stream().map(race -> Named.of(race.id(), race));
  }

  static Stream<String> shipped() {
    return shippedScenarios().keySet().stream();
  }

  @ParameterizedTest
  @MethodSource("races")
  void theBugBreaksItsRuleInARunThatReplays(Race race) {
    Counterexample lockFree = Searches.assertBreaks(race.buggy(), LOCK_FREE, race.rule());
    Counterexample locking = Searches.assertBreaks(race.buggy(), LOCKING, race.rule());

    assertThat(locking).hasToString(lockFree.toString());
    race.singleRepairs().values().forEach(repair -> Searches.assertHolds(repair, LOCK_FREE));
  }

  @ParameterizedTest
  @MethodSource("shipped")
  void theShippedCodeKeepsEveryRuleInTheSameStatesOverBothImplementations(String id) {
    Progress locking = Searches.assertHolds(shippedScenarios().get(id), LOCKING).size();

    assertThat(locking.states()).isEqualTo(sizeOf(id).states());
    assertThat(locking.transitions()).isEqualTo(sizeOf(id).transitions());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"relist-during-network-setup", "teardown-without-netns", "ip-error-blocks-status"})
  void theVerdictsAreTheSameWithoutLazyReads(String id) {
    Race race =
        Catalogue.races().stream().filter(each -> each.id().equals(id)).findFirst().orElseThrow();
    Effort effort =
        new Effort(
            Concurrency.LOCK_FREE, OptionalInt.of(race.id().startsWith("ip") ? 2 : 1), false);

    assertThat(
            Searches.of(race.buggy(), effort).lazyReads(false).only(race.rule().id()).run().rule())
        .contains(race.rule().id());
    assertThat(Searches.of(race.fixed(), effort).lazyReads(false).run().verdict())
        .isEqualTo(Verdict.HOLDS);
  }

  /** The page pins each state count, so that no scenario can shrink unnoticed. */
  @Test
  void theRacesPageIsCurrent() throws IOException {
    StringBuilder page =
        new StringBuilder(
            """
            # The races

            Each race is one scenario, searched twice. With the upstream bug put back, it must break its
            [rule](rules.md). On the shipped code it must keep every rule to the end of the search. The states are
            those of the second search, with lazy reads, and are the same over both implementations of the components.
            `bin/podrace explain RACE` tells the bug step by step.

            | Race | Upstream | Breaks | States | Bounds |
            |---|---|---|---:|---|
            """);
    for (Race race : Catalogue.races()) {
      String links =
          race.upstream().stream().map(CatalogueIT::link).collect(Collectors.joining(", "));
      page.append(row(race.id(), race.title(), links + " | `" + race.rule().id() + "`"));
    }
    page.append("\n## With no bug put back\n\n| Scenario | States | Bounds |\n|---|---:|---|\n");
    for (Survey survey : Catalogue.surveys()) {
      page.append(row(survey.id(), survey.title(), ""));
    }
    GeneratedPage.assertCurrent("races.md", page.toString());
  }

  private static String row(String id, String title, String middle) {
    String bounds = String.join("<br>", shippedScenarios().get(id).build(LOCK_FREE).bounds());
    return String.format(
        Locale.ROOT,
        "| `%s`<br>%s | %s%,d | %s |\n",
        id,
        title,
        middle.isEmpty() ? "" : middle + " | ",
        sizeOf(id).states(),
        bounds);
  }

  private static String link(String report) {
    String label = report.replace("kubernetes/kubernetes", "");
    return "[" + label + "](https://github.com/" + report.replace("#", "/issues/") + ")";
  }

  private static Progress sizeOf(String id) {
    return SIZES.computeIfAbsent(
        id, key -> Searches.assertHolds(shippedScenarios().get(key), LOCK_FREE).size());
  }

  private static Map<String, Scenario> shippedScenarios() {
    Map<String, Scenario> scenarios = new LinkedHashMap<>();
    Catalogue.races().forEach(race -> scenarios.put(race.id(), race.fixed()));
    Catalogue.surveys().forEach(survey -> scenarios.put(survey.id(), survey.scenario()));
    return scenarios;
  }
}
