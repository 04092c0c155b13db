package dev.podrace.cli.report;

import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import org.jsoup.nodes.Element;

/** Builds the page as a tree, so that no text is ever read as markup. */
final class Html {
  private Html() {}

  /** Appends an element such as "p" or "p.note.wide", and returns it. */
  static Element add(Element parent, String tagAndClasses) {
    String[] names = tagAndClasses.split("\\.", -1);
    Element child = parent.appendElement(names[0]);
    for (int i = 1; i < names.length; i++) {
      child.addClass(names[i]);
    }
    return child;
  }

  static Element add(Element parent, String tagAndClasses, String text) {
    return say(add(parent, tagAndClasses), text);
  }

  /** Appends text, with the characters that would hide or reorder it spelt out. */
  static Element say(Element element, String text) {
    return element.appendText(Text.escape(text.replaceAll("\\s+", " ")));
  }

  /** Appends a verdict. Its sign and its words say what its colour does. */
  static Element badge(Element parent, Standing standing, String words) {
    Element badge = add(parent, "span.badge." + Json.name(standing));
    add(badge, "span.sign", sign(standing)).attr("aria-hidden", "true");
    return say(badge, words);
  }

  private static String sign(Standing standing) {
    return switch (standing) {
      case RIGHT -> "✓";
      case NOT_RUN -> "–";
      case INCOMPLETE -> "?";
      case WRONG -> "✗";
    };
  }

  /** Appends a table that scrolls by itself where it does not fit, and returns its body. */
  static Element table(Element parent, String label, String... columns) {
    Element frame = add(parent, "div.scroll").attr("tabindex", "0").attr("role", "group");
    Element table = add(frame.attr("aria-label", label), "table");
    Element head = add(add(table, "thead"), "tr");
    for (String column : columns) {
      add(head, "th", column).attr("scope", "col");
    }
    return add(table, "tbody");
  }

  /** Appends a row with its heading, and returns the row. */
  static Element row(Element body, String heading) {
    Element row = add(body, "tr");
    add(row, "th", heading).attr("scope", "row");
    return row;
  }
}
