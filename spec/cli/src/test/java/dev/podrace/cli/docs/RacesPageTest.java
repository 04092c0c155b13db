package dev.podrace.cli.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.cell.Lists;
import dev.podrace.spec.race.Catalogue;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.race.Survey;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The page pins each scenario's bounds, so that none can shrink unnoticed. */
class RacesPageTest {
  private static final String HEAD = "| Race | Upstream | Breaks | Bounds |\n|---|---|---|---|\n";

  @Test
  void theRacesPageIsCurrent() throws IOException {
    StringBuilder page =
        new StringBuilder(
                """
                # The races

                Each race is searched twice. With the upstream bug put back, it must break its
                [rule](rules.md). On the shipped code it must keep every rule to the end of the search.
                `bin/podrace explain RACE` tells the bug step by step, and [the report](report.md) has the states and times.
                Unless its bounds say otherwise, a scenario on a node has no periodic resync, which would hide a lost
                wake-up, and never resets a back-off.

                """)
            .append(HEAD);
    Catalogue.races().forEach(race -> page.append(row(race)));
    page.append(
            "\n"
                + "## Not reported upstream\n\n"
                + "`check` searches [a suspected bug](upstream.md#what-else-the-search-found) only"
                + " when it is named.\n\n")
        .append(HEAD);
    Catalogue.suspects().forEach(race -> page.append(row(race)));
    page.append("\n## With no bug put back\n\n| Scenario | Bounds |\n|---|---|\n");
    List<Survey> shapes =
        Lists.without(Catalogue.surveys(), each -> !each.id().startsWith("shape-"));
    for (Survey survey : Lists.without(Catalogue.surveys(), shapes::contains)) {
      page.append(
          "| `%s`<br>%s | %s |\n"
              .formatted(survey.id(), survey.title(), bounds(survey.scenario())));
    }
    page.append(
        """

        ## Generated shapes

        Between them these pods have every pair of features. Their bounds are:

        """);
    assertThat(shapes.stream().map(each -> bounds(each.scenario())).distinct()).hasSize(1);
    page.append(bounds(shapes.get(0).scenario())).append("\n\n");
    shapes.forEach(each -> page.append("- `" + each.id() + "`\n"));
    GeneratedPage.assertCurrent("races.md", page.toString());
  }

  private static String row(Race race) {
    String links =
        race.upstream().stream().map(RacesPageTest::link).collect(Collectors.joining(", "));
    return "| `%s`<br>%s | %s | `%s` | %s |\n"
        .formatted(
            race.id(),
            race.title(),
            links.isEmpty() ? "none" : links,
            race.rule().id(),
            bounds(race.fixed()));
  }

  private static String bounds(Scenario scenario) {
    List<String> usual = new NodeScenario("").build(Effort.DEFAULT).bounds();
    List<String> all = scenario.build(Effort.DEFAULT).bounds();
    List<String> shown = new ArrayList<>(Lists.without(all, usual::contains));
    if (all.contains(usual.get(1)) != all.contains(usual.get(2))) {
      shown.add(all.contains(usual.get(1)) ? "back-offs are reset" : "with the periodic resync");
    }
    return String.join("<br>", shown);
  }

  private static String link(String report) {
    return "["
        + report.replace("kubernetes/kubernetes", "")
        + "](https://github.com/"
        + report.replace("#", "/issues/")
        + ")";
  }
}
