package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;

import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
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
              ? "podrace's kubelet keeps every rule"
              : "Each bug is caught, and podrace's code keeps every rule";
    };
  }

  static void addTo(Element header, Report report) {
    Element brand = add(header, "p.brand");
    add(brand, "b", "podrace");
    Html.say(brand, " every interleaving of the kubelet's pod lifecycle");
    add(header, "h1." + Json.name(report.standing()), headline(report));
    add(header, "p.lead.whose", whoseCode(report));
    coverage(report).ifPresent(words -> add(header, "p.lead.coverage", words));
    if (!report.problems().isEmpty()) {
      Element list = add(header, "ul.problems." + Json.name(report.standing()));
      report.problems().forEach(problem -> add(list, "li", problem));
    }
    Element tiles = add(header, "dl.tiles");
    List<Optional<Searched>> buggy = searchesOf(report, true);
    if (!buggy.isEmpty()) {
      addTile(tiles, "Bugs put back", buggy, "break their rule");
    }
    addTile(
        tiles, "podrace's code", searchesOf(report, false), "searches end with every rule kept");
    for (Tool tool : Tool.values()) {
      addTile(
          tiles,
          tool.title,
          report.standingOf(tool),
          report.rowsOf(tool).stream().map(StressResults.Row::standing).toList(),
          "verdicts are the right ones");
    }
  }

  private static String whoseCode(Report report) {
    return "The code that was checked is podrace's own: the kubelet's pod lifecycle, written in"
        + " Java. "
        + report
            .release()
            .map(
                each ->
                    "Profile "
                        + each
                        + " is that code, changed to behave as kubelet "
                        + each
                        + " is known to. ")
            .orElse("")
        + "This page is no verdict on Kubernetes's own kubelet.";
  }

  private static Optional<String> coverage(Report report) {
    List<Searched> finished = report.entries.stream().flatMap(Report.Entry::finished).toList();
    if (finished.isEmpty()) {
      return Optional.empty();
    }
    long whole =
        report.entries.stream()
            .filter(each -> each.searches().stream().allMatch(Optional::isPresent))
            .count();
    long begun =
        report.entries.stream().filter(each -> each.finished().findAny().isPresent()).count();
    return Optional.of(
        "This run covers %s%s%s, and searched %s in %s. A verdict holds within its scenario's bounds, and says nothing beyond them."
            .formatted(
                whole == report.entries.size() ? "" : whole + " of ",
                Text.count(report.entries.size(), "scenario"),
                begun == whole ? "" : " and a part of " + (begun - whole) + " more",
                Text.count(finished.stream().mapToLong(Searched::states).sum(), "state"),
                Text.seconds(
                    Duration.ofMillis(finished.stream().mapToLong(Searched::millis).sum()))));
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
    // A search with no verdict has neither passed nor failed, so it is counted apart.
    int right = Collections.frequency(parts, Standing.RIGHT);
    int judged = right + Collections.frequency(parts, Standing.WRONG);
    if (judged == 0) {
      add(
          value,
          "strong",
          switch (whole) {
            case WRONG -> "failed";
            case INCOMPLETE -> "no verdict";
            case RIGHT, NOT_RUN -> "not run";
          });
    } else {
      add(value, "strong", Text.number(right) + " of " + Text.number(judged));
      Html.say(value, " " + caption);
    }
    if (whole != Standing.RIGHT && right > 0 && right == parts.size()) {
      Html.say(value, whole == Standing.WRONG ? ", but a test failed" : ", but some are missing");
    }
    addApart(tile, parts, Standing.INCOMPLETE, "incomplete");
    if (judged > 0 || whole == Standing.INCOMPLETE) {
      addApart(tile, parts, Standing.NOT_RUN, "not run");
    }
  }

  private static void addApart(
      Element tile, List<Standing> parts, Standing standing, String words) {
    int count = Collections.frequency(parts, standing);
    if (count > 0) {
      Html.badge(add(tile, "dd"), standing, Text.number(count) + " " + words);
    }
  }
}
