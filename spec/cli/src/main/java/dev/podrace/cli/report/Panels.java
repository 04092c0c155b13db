package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** How things stand after a step: a panel for each of the narrator's lines, with what is new. */
final class Panels {
  /** Splits a line into phrases and the punctuation between them, and drops nothing. */
  private static final Pattern PHRASES = Pattern.compile("(?=[,;:] )|(?<=[,;:] )");

  private record Panel(String heading, String text) {
    static Panel of(String line) {
      int colon = line.indexOf(": ");
      return colon < 0
          ? new Panel("state", line)
          : new Panel(line.substring(0, colon), line.substring(colon + 2));
    }
  }

  private Panels() {}

  static Element addTo(Element parent, List<String> before, List<String> after) {
    Element scene = add(parent, "dl.scene");
    for (String line : after) {
      Panel now = Panel.of(line);
      boolean changed = !before.isEmpty() && !before.contains(line);
      Optional<String> was =
          before.stream()
              .map(Panel::of)
              .filter(each -> each.heading().equals(now.heading()))
              .map(Panel::text)
              .findFirst();
      Element panel = add(scene, changed ? "div.panel.changed" : "div.panel");
      add(panel, "dt", now.heading());
      if (changed) {
        addChanged(add(panel, "dd"), was.orElse(""), now.text());
        was.ifPresent(text -> add(panel, "dd.was", "was: " + text));
      } else {
        add(panel, "dd", now.text());
      }
    }
    return scene;
  }

  private static void addChanged(Element value, String was, String now) {
    List<String> old = PHRASES.splitAsStream(was).toList();
    for (String phrase : PHRASES.splitAsStream(now).toList()) {
      if (old.contains(phrase) || phrase.matches("[,;:] ")) {
        Html.say(value, phrase);
      } else {
        add(value, "mark", phrase);
      }
    }
  }
}
