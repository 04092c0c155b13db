package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;

import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jsoup.nodes.Element;

/** The top of the page: the verdict on the whole, what is wrong, and a tile for each layer. */
final class Overview {
  private Overview() {}

  static String headline(Report report) {
    return switch (report.standing()) {
      case WRONG -> "A check has failed";
      case INCOMPLETE, NOT_RUN -> "The results are incomplete";
      case RIGHT ->
          searchesOf(report, true).isEmpty()
              ? "Every rule holds"
              : "Each bug is caught, and the shipped code holds";
    };
  }

  static void addTo(Element header, Report report) {
    Element brand = add(header, "p.brand");
    add(brand, "b", "podrace");
    Html.say(brand, " every interleaving of the kubelet's pod lifecycle");
    add(header, "h1." + Json.name(report.standing()), headline(report));
    List<Searched> finished = report.entries.stream().flatMap(Report.Entry::finished).toList();
    if (!finished.isEmpty()) {
      add(
          header,
          "p.lead",
          "This run covers %s, and searched %s in %s. A verdict holds within its scenario's bounds, and says nothing beyond them."
              .formatted(
                  Text.count(report.entries.size(), "scenario"),
                  Text.count(finished.stream().mapToLong(Searched::states).sum(), "state"),
                  Text.seconds(
                      Duration.ofMillis(finished.stream().mapToLong(Searched::millis).sum()))));
    }
    if (!report.problems().isEmpty()) {
      Element list = add(header, "ul.problems." + Json.name(report.standing()));
      report.problems().forEach(problem -> add(list, "li", problem));
    }
    Element tiles = add(header, "dl.tiles");
    List<Optional<Searched>> buggy = searchesOf(report, true);
    if (!buggy.isEmpty()) {
      addTile(tiles, "Bugs put back", buggy, "break their rule");
    }
    addTile(tiles, "Shipped code", searchesOf(report, false), "searches end with every rule kept");
    for (Tool tool : Tool.values()) {
      addTile(
          tiles,
          tool.title,
          report.standingOf(tool),
          report.rowsOf(tool).stream().map(StressResults.Row::standing).toList(),
          "verdicts are the right ones");
    }
  }

  private static List<Optional<Searched>> searchesOf(Report report, boolean buggy) {
    List<Optional<Searched>> searches = new ArrayList<>();
    for (Report.Entry entry : report.entries) {
      for (int i = 0; i < entry.searches().size(); i++) {
        if (entry.subject().variants().get(i).buggy() == buggy) {
          searches.add(entry.searches().get(i));
        }
      }
    }
    return searches;
  }

  private static void addTile(
      Element tiles, String title, List<Optional<Searched>> searches, String caption) {
    List<Standing> parts = searches.stream().map(Report::standingOf).toList();
    addTile(tiles, title, Standing.of(parts.stream()), parts, caption);
  }

  private static void addTile(
      Element tiles, String title, Standing whole, List<Standing> parts, String caption) {
    Element tile = add(tiles, "div.tile." + Json.name(whole));
    add(tile, "dt", title);
    Element value = add(tile, "dd");
    if (parts.stream().allMatch(Standing.NOT_RUN::equals)) {
      add(value, "strong", whole == Standing.WRONG ? "failed" : "not run");
      return;
    }
    long right = parts.stream().filter(Standing.RIGHT::equals).count();
    add(value, "strong", Text.number(right) + " of " + Text.number(parts.size()));
    Html.say(value, " " + caption);
    if (whole != Standing.RIGHT && right == parts.size()) {
      Html.say(value, whole == Standing.WRONG ? ", but a test failed" : ", but some are missing");
    }
  }
}
