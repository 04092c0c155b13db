package dev.podrace.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The process's surroundings. Text that is printed through its methods is escaped.
 *
 * @param terminal whether standard error is a terminal
 * @param program the words that start podrace
 */
public record Console(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Map<String, String> environment,
    boolean terminal,
    List<String> program) {
  private static final int USUAL_WIDTH = 120;
  private static final int WIDEST_PROSE = 100;

  public static Console ofProcess() {
    // Java 17 cannot tell whether standard error alone is a terminal, so bin/podrace says.
    boolean terminal = Boolean.getBoolean("podrace.terminal");
    String launcher = System.getProperty("podrace.command");
    return new Console(
        System.in,
        new PrintWriter(System.out, true, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        System.getenv(),
        terminal,
        launcher != null
            ? List.of(launcher)
            : List.of("java", "-jar", System.getProperty("java.class.path")));
  }

  public int width() {
    String columns = environment.getOrDefault("COLUMNS", "");
    return columns.matches("[1-9]\\d{0,3}") ? Math.max(40, Integer.parseInt(columns)) : USUAL_WIDTH;
  }

  /** Returns a podrace command that a shell reads as these arguments. */
  public String command(String... arguments) {
    return Stream.concat(program.stream(), Stream.of(arguments))
        .map(Text::shellQuote)
        .collect(Collectors.joining(" "));
  }

  public void line(String text) {
    out.println(Text.escape(text).stripTrailing());
  }

  public void blank() {
    out.println();
  }

  /** Prints wrapped text, whose later lines stand under what follows the lead. */
  public void paragraph(String lead, String text) {
    String margin = lead;
    for (String line : Text.wrap(text, Math.min(width(), WIDEST_PROSE) - lead.length(), false)) {
      line(margin + line);
      margin = " ".repeat(lead.length());
    }
  }

  public void complain(String text) {
    err.println("podrace: " + Text.escape(text));
  }
}
