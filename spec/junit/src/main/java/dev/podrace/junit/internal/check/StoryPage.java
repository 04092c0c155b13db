package dev.podrace.junit.internal.check;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A story as a page that needs no script and no network: a lane for each actor, and the objects
 * after each step.
 */
final class StoryPage {
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      :root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
      body { margin: 1.5rem } table { border-collapse: collapse; width: 100% }
      th, td { padding: .3rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid #8884; overflow-wrap: anywhere }
      thead th { position: sticky; top: 0; background: Canvas } tbody th { white-space: nowrap }
      .step { background: #4a80d022; border-left: 3px solid #4a80d0 } .breaks .step { background: #d0404033; border-color: #d04040 }
      .fault { font-weight: bold; border-left-style: double; border-left-width: 6px }
      small { display: block; opacity: .75 } ul { margin: 0; padding-left: 1rem }
      </style>
      """;

  private static final Pattern FAULT = Pattern.compile("\\((after )?[A-Z_]{5,}");

  private StoryPage() {}

  static String of(Story story, List<String> bounds) {
    List<String> actors =
        story.lines().stream().map(line -> line.told().actor()).distinct().toList();
    String title = escaped("Broken: " + String.join("; ", story.rules()));
    StringBuilder page =
        new StringBuilder(
            HEAD
                + "<title>"
                + title
                + "</title><h1>"
                + title
                + "</h1>\n<table><thead><tr><th>Step");
    actors.forEach(actor -> page.append("<th>").append(escaped(actor)));
    page.append("<th>The cluster afterwards</thead><tbody>\n");
    for (int i = 0; i <= story.lines().size(); i++) {
      story
          .headingOf(i)
          .ifPresent(
              heading ->
                  page.append("<tr><th colspan=\"" + (actors.size() + 2) + "\">" + heading + "\n"));
      if (i < story.lines().size()) {
        Story.Line line = story.lines().get(i);
        boolean breaks =
            i >= (story.loopStart() < 0 ? story.lines().size() - 1 : story.loopStart());
        page.append(breaks ? "<tr class=\"breaks\"><th>" : "<tr><th>").append(i + 1);
        for (String actor : actors) {
          page.append(
              actor.equals(line.told().actor())
                  ? "<td class=\"step"
                      + (FAULT.matcher(line.told().words()).find() ? " fault" : "")
                      + "\">"
                      + escaped(line.told().words())
                      + "<small>"
                      + escaped(line.told().place())
                      + "</small>"
                  : "<td>");
        }
        boolean changes = i == 0 || !line.objects().equals(story.lines().get(i - 1).objects());
        page.append("<td>").append(changes ? listed(line.objects()) : "").append('\n');
      }
    }
    page.append("</tbody></table>\n");
    story.ending().forEach(each -> page.append("<p>").append(escaped(each)).append('\n'));
    return page + "<h2>Bounds</h2>" + listed(bounds) + "\n";
  }

  private static String listed(List<String> items) {
    return items.isEmpty()
        ? "nothing"
        : items.stream()
            .map(each -> "<li>" + escaped(each))
            .collect(Collectors.joining("", "<ul>", "</ul>"));
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
