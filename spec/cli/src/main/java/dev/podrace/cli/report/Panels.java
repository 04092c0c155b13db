package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/**
 * How things stand after a step: a panel for each of the narrator's lines, with what came and went.
 */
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
        addPhrases(add(panel, "dd"), now.text(), was.orElse(""), "mark");
        was.ifPresent(text -> addPhrases(add(panel, "dd.was", "was: "), text, now.text(), "del"));
      } else {
        add(panel, "dd", now.text());
      }
    }
    List<String> headings = after.stream().map(line -> Panel.of(line).heading()).toList();
    for (Panel gone : before.stream().map(Panel::of).toList()) {
      if (!headings.contains(gone.heading())) {
        Element panel = add(scene, "div.panel.changed");
        add(panel, "dt", gone.heading());
        add(add(panel, "dd"), "mark", "gone");
        addPhrases(add(panel, "dd.was", "was: "), gone.text(), "", "del");
      }
    }
    return scene;
  }

  /** Appends the text, with each phrase that the other text lacks in an element of the tag. */
  private static void addPhrases(Element value, String text, String other, String tag) {
    List<String> unmatched = new ArrayList<>(PHRASES.splitAsStream(other).toList());
    for (String phrase : PHRASES.splitAsStream(text).toList()) {
      add(value, unmatched.remove(phrase) || phrase.matches("[,;:] ") ? "span" : tag, phrase);
    }
  }
}
