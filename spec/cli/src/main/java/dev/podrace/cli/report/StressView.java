package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jsoup.nodes.Element;

/** One stress tool's verdicts: a row for each test, and a column for each variant. */
final class StressView {
  private static final List<String> LEGEND =
      List.of(
          "exhausted: no violation in any interleaving of the test's scenarios",
          "bounded: no violation before the runs were used up",
          "sampled: no violation in the schedules that real threads happened to take",
          "caught: a twin with a planted bug fails, as it must");

  private StressView() {}

  static void addTo(Element main, Report report, Tool tool) {
    Element section = add(main, "section").id(Json.name(tool));
    add(section, "h2", tool.title);
    add(section, "p.lead", tool.purpose);
    List<StressResults.Row> rows = report.rowsOf(tool);
    Standing standing = report.standingOf(tool);
    if (rows.isEmpty()) {
      Element note = add(section, "p");
      Html.badge(note, standing, standing == Standing.WRONG ? "failed" : "not run");
      Html.say(note, " This report has none of its verdicts, which come from ");
      add(note, "code", "mvn verify");
      Html.say(note, ".");
      return;
    }
    Map<String, List<StressResults.Row>> tests =
        rows.stream().collect(groupingBy(StressResults.Row::test, TreeMap::new, toList()));
    Element details = add(section, "details.fold").attr("open", standing == Standing.WRONG);
    Html.badge(
        add(details, "summary", Text.count(tests.size(), "test") + " "),
        standing,
        switch (standing) {
          case RIGHT -> "all as they should be";
          case NOT_RUN, INCOMPLETE -> "shards are missing";
          case WRONG -> "failed";
        });
    Element legend = add(details, "ul.legend");
    LEGEND.stream()
        .filter(line -> rows.stream().anyMatch(row -> line.startsWith(wordsFor(row))))
        .forEach(line -> add(legend, "li", line));
    Element table = Html.table(details, tool.title, "Test", "Locking", "Lock-free", "Broken twin");
    tests.forEach((test, verdicts) -> addTest(Html.row(table, test), verdicts));
  }

  private static void addTest(Element row, List<StressResults.Row> verdicts) {
    for (String variant : StressResults.VARIANTS) {
      Element cell = add(row, "td");
      for (StressResults.Row each : verdicts) {
        if (each.variant().equals(variant)) {
          Html.badge(cell, each.standing(), wordsFor(each));
          add(cell, "small", " " + Text.count(each.runs(), "run"));
        }
      }
    }
  }

  private static String wordsFor(StressResults.Row row) {
    if (row.isTwin()) {
      return row.standing() == Standing.RIGHT ? "caught" : "not caught";
    }
    return row.verdict();
  }
}
