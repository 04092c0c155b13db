package dev.podrace.cli.io;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** Holds a command's text, with its notes on standard error, to one screen. */
public final class Screen {
  public static final int LINES = 40;
  public static final String FULL_HELP = "Print everything, and not just one screen.";

  /** For the launcher's line that it builds, and a command's last note. */
  private static final int RESERVED = 2;

  private static final int MOST_NOTES = 4;

  private final Console console;
  private final boolean full;
  private int used;

  /** With {@code full}, everything fits. */
  public Screen(Console plain, boolean full) {
    this.full = full;
    PrintWriter counted =
        new PrintWriter(plain.err(), true) {
          @Override
          public void println() {
            used++;
            super.println();
          }
        };
    this.console =
        new Console(
            plain.in(),
            plain.out(),
            counted,
            plain.environment(),
            plain.terminal(),
            plain.program());
  }

  /** Returns the console, whose notes take room on this screen. */
  public Console console() {
    return console;
  }

  public boolean isFull() {
    return full;
  }

  /** Prints the first few notes on standard error. */
  public void note(List<String> notes) {
    int shown = full || notes.size() <= MOST_NOTES + 1 ? notes.size() : MOST_NOTES;
    notes.subList(0, shown).forEach(console::complain);
    if (shown < notes.size()) {
      console.complain(more(notes.size() - shown, "note"));
    }
  }

  /** Returns the words for what has been left out. */
  public static String more(long count, String noun) {
    return "... and " + Text.count(count, "more " + noun) + ", which --full shows";
  }

  /** Prints a text if it fits, and says whether it did. */
  public boolean fit(Consumer<Console> text) {
    return fit(text, 0);
  }

  /** Likewise, if it leaves so many lines free. */
  public boolean fit(Consumer<Console> text, int free) {
    List<String> lines = render(text);
    boolean fits = full || lines.size() + free <= room();
    if (fits) {
      print(lines);
    }
    return fits;
  }

  /** Prints a text with as many of its parts as fit, and says whether even {@code fewest} did. */
  public boolean fitMost(int parts, int fewest, ObjIntConsumer<Console> text) {
    for (int shown = parts; shown >= fewest; shown = Math.min(shown - 1, LINES)) {
      int count = shown;
      if (fit(to -> text.accept(to, count))) {
        return true;
      }
    }
    return false;
  }

  /** Prints a text with as many of its parts as fit, and cuts it if even none is too many. */
  public void showMost(int parts, ObjIntConsumer<Console> text) {
    if (!fitMost(parts, 0, text)) {
      show(to -> text.accept(to, 0));
    }
  }

  /** Prints a text, less the middle if it is too long. */
  public void show(Consumer<Console> text) {
    if (!fit(text)) {
      List<String> lines = render(text);
      int half = Math.min(lines.size() / 2, Math.max(1, (room() - 1) / 2));
      print(lines.subList(0, half));
      print(List.of(more(lines.size() - 2L * half, "line")));
      print(lines.subList(lines.size() - half, lines.size()));
    }
  }

  private int room() {
    return LINES - RESERVED - used;
  }

  private List<String> render(Consumer<Console> text) {
    StringWriter page = new StringWriter();
    text.accept(
        new Console(
            console.in(),
            new PrintWriter(page),
            console.err(),
            console.environment(),
            false,
            console.program()));
    return page.toString().lines().toList();
  }

  private void print(List<String> lines) {
    lines.forEach(console.out()::println);
    console.out().flush();
    used += lines.size();
  }
}
