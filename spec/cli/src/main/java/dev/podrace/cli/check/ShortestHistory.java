package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Screen;
import dev.podrace.explorer.internal.Traces;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.StatusLine;
import dev.podrace.spec.history.Update;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and prints the history with the fewest updates that ends in a status. */
record ShortestHistory(Screen screen, Histories histories) {
  private record Path(List<Update> updates, int node) {}

  /** Prints it for the status whose line has all the words, which commas separate. */
  Exit print(String wanted) {
    List<String> words = Stream.of(wanted.split(",", -1)).map(String::strip).toList();
    Optional<List<Update>> found =
        find(update -> words.stream().allMatch(word -> has(line(update), word)));
    if (found.isEmpty()) {
      Console console = screen.console();
      words.stream()
          .filter(word -> find(update -> has(line(update), word)).isEmpty())
          .forEach(
              word ->
                  console.paragraph(
                      "",
                      "'" + word + "' is in no status at all. -o text shows how they are spelt."));
      console.paragraph(
          "",
          histories.isComplete()
              ? "No status has these words, within the bounds that -o text lists."
              : "None of the statuses found has these words, but the search is incomplete.");
      return histories.isComplete() ? Exit.VIOLATION : Exit.INCOMPLETE;
    }
    List<String> cause = histories.cause(found.get(), Optional.empty());
    screen.show(
        to -> {
          numbered(
              to, "The watcher sees:", found.get().stream().map(ShortestHistory::line).toList());
          numbered(to, "In the cluster:", cause);
        });
    return Exit.OK;
  }

  private Optional<List<Update>> find(Predicate<Update> wanted) {
    Set<Traces.Edge<Update>> seen = new HashSet<>();
    Deque<Path> open =
        new ArrayDeque<>(
            List.of(new Path(List.of(histories.first().told()), histories.first().node())));
    while (!open.isEmpty()) {
      Path path = open.remove();
      if (wanted.test(path.updates().get(path.updates().size() - 1))) {
        return Optional.of(path.updates());
      }
      histories.node(path.node()).next().stream()
          .filter(seen::add)
          .sorted(Comparator.comparingInt(edge -> histories.disturbancesBehind(edge.told())))
          .forEach(
              edge -> open.add(new Path(Lists.plus(path.updates(), edge.told()), edge.node())));
    }
    return Optional.empty();
  }

  /** "Ready" is not in "not Ready", nor "exited 1" in "exited 137". */
  private static boolean has(String line, String words) {
    return Pattern.compile("(?<!not )\\b" + Pattern.quote(words) + "(?!\\w)").matcher(line).find();
  }

  private static String line(Update update) {
    return StatusLine.of(
        update.shown().status(),
        update.shown().deletionGracePeriod().isPresent(),
        update.shown().gone());
  }

  private static void numbered(Console console, String title, List<String> lines) {
    console.line(title);
    for (int i = 0; i < lines.size(); i++) {
      console.paragraph(String.format(Locale.ROOT, "%4d  ", i + 1), lines.get(i));
    }
  }
}
