package dev.podrace.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;

/** Makes any text fit for a terminal or a shell. */
public final class Text {
  private static final Pattern SHELL_WORD = Pattern.compile("[\\w@%+:,./-]+");

  private Text() {}

  /** Spells out the characters that a terminal would obey, or that reorder or hide text. */
  public static String escape(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> safe.append(isPrintable(c) ? Character.toString(c) : String.format("\\u%04x", c)));
    return safe.toString();
  }

  private static boolean isPrintable(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }

  public static String shellQuote(String word) {
    if (SHELL_WORD.matcher(word).matches()) {
      return word;
    }
    if (word.codePoints().allMatch(Text::isPrintable)) {
      return "'" + word.replace("'", "'\\''") + "'";
    }
    StringBuilder quoted = new StringBuilder("$'");
    for (byte b : word.getBytes(UTF_8)) {
      boolean plain = b >= ' ' && b <= '~' && b != '\'' && b != '\\';
      quoted.append(plain ? Character.toString(b) : String.format("\\%03o", b & 0xff));
    }
    return quoted + "'";
  }

  /** Escapes text and breaks it into at least one line. Its own line breaks count as spaces. */
  public static List<String> wrap(String text, int width, boolean splitWords) {
    String flat = escape(text.strip().replaceAll("\\s+", " "));
    return List.of(WordUtils.wrap(flat, Math.max(10, width), "\n", splitWords).split("\n", -1));
  }

  public static String sentence(String phrase) {
    return phrase.isEmpty()
        ? ""
        : Character.toUpperCase(phrase.charAt(0)) + phrase.substring(1) + ".";
  }

  public static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Returns "1 step" or "2 steps". */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Returns the first few of a list, and how many more there are. */
  public static String some(List<String> all, int most) {
    return all.size() <= most
        ? String.join(", ", all)
        : String.join(", ", all.subList(0, most)) + " and " + number(all.size() - most) + " more";
  }

  public static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }

  /** Turns "owner/repository#number" into a link. GitHub redirects it if that is a pull request. */
  public static String link(String report) {
    return report.replaceFirst("^([\\w.-]+/[\\w.-]+)#(\\d+)", "https://github.com/$1/issues/$2");
  }
}
