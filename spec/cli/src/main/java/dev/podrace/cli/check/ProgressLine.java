package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Text;
import dev.podrace.explorer.Progress;
import java.time.Duration;
import java.util.function.Supplier;

/** One line on standard error that rewrites itself during a search, if that is a terminal. */
final class ProgressLine {
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final String ERASE = "\r\u001b[K";

  private final Console console;
  private final String label;
  private Duration due = Duration.ZERO;

  ProgressLine(Console console, String label) {
    this.console = console;
    this.label = Text.escape(label);
  }

  void show(Progress progress) {
    if (progress.elapsed().compareTo(due) >= 0) {
      due = progress.elapsed().plus(INTERVAL);
      String figures =
          ": "
              + Text.count(progress.states(), "state")
              + ", depth "
              + progress.depth()
              + ", "
              + Text.seconds(progress.elapsed());
      // A line that wraps cannot be rewritten.
      int room = Math.max(0, Math.min(console.width(), 80) - 1 - figures.length());
      write(ERASE + label.substring(0, Math.min(room, label.length())) + figures);
    }
  }

  /** Shows the label alone, while a search that reports nothing is waited for. */
  <T> T during(Supplier<T> search) {
    write(ERASE + label.substring(0, Math.min(Math.min(console.width(), 80) - 1, label.length())));
    try {
      return search.get();
    } finally {
      erase();
    }
  }

  void erase() {
    due = Duration.ZERO;
    write(ERASE);
  }

  private void write(String text) {
    if (console.terminal()) {
      console.err().print(text);
      console.err().flush();
    }
  }
}
