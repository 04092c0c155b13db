package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Text;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints steps with a column for each lane, or as a list. */
final class StepTable {
  private static final int NARROWEST_LANE = 12;
  private static final String RULE = " | ";

  private final Console console;
  private final List<Trace.Entry> steps;
  private final int numberWidth;

  /** The index, among the steps that are shown, at which the loop begins, or -1. */
  private final int loopStart;

  StepTable(Console console, Trace trace, boolean allSteps) {
    int first = allSteps ? 0 : trace.foldedSteps();
    Function<Integer, List<Trace.Entry>> shownBefore =
        end ->
            trace.steps().subList(first, end).stream()
                .filter(step -> allSteps || step.matters())
                .toList();
    Integer loop = trace.loopStart();
    this.console = console;
    this.steps = shownBefore.apply(trace.steps().size());
    this.loopStart = loop == null ? -1 : shownBefore.apply(loop).size();
    this.numberWidth = String.valueOf(steps.size()).length() + 2;
  }

  int size() {
    return steps.size();
  }

  void printList() {
    printLast(steps.size());
  }

  void printLast(int count) {
    if (count < steps.size()) {
      console.line(
          "  ... " + Text.count(steps.size() - count, "earlier step") + ", which --full shows");
    }
    for (int i = steps.size() - count; i < steps.size(); i++) {
      if (i == loopStart) {
        console.line("  " + loopMark());
      }
      console.paragraph(number(i) + ". ", steps.get(i).lane() + ": " + steps.get(i).text());
    }
    printEnd();
  }

  /** Falls back to the list where the columns do not fit. */
  void printLanes() {
    List<String> lanes = steps.stream().map(Trace.Entry::lane).distinct().toList();
    int room = console.width() - numberWidth - lanes.size() * RULE.length();
    if (lanes.isEmpty() || room < lanes.size() * NARROWEST_LANE) {
      printList();
      return;
    }
    int[] widths = widths(lanes, room);
    String border =
        "-".repeat(numberWidth)
            + Arrays.stream(widths)
                .mapToObj(width -> "-+-" + "-".repeat(width))
                .collect(Collectors.joining());
    printRow("", lanes, widths);
    console.line(border);
    for (int i = 0; i < steps.size(); i++) {
      if (i == loopStart) {
        console.line(loopMark());
      }
      Trace.Entry step = steps.get(i);
      printRow(
          number(i),
          lanes.stream().map(lane -> lane.equals(step.lane()) ? step.text() : "").toList(),
          widths);
    }
    console.line(border);
    printEnd();
  }

  /** Hands out the room a character at a time: first to keep words whole, then to save lines. */
  private int[] widths(List<String> lanes, int room) {
    int[] widths = new int[lanes.size()];
    int[] longestWord = new int[lanes.size()];
    int[] longestCell = new int[lanes.size()];
    double[] volume = new double[lanes.size()];
    for (Trace.Entry step : steps) {
      int lane = lanes.indexOf(step.lane());
      for (String cell : List.of(Text.escape(step.lane()), Text.escape(step.text()))) {
        longestCell[lane] = Math.max(longestCell[lane], cell.length());
        longestWord[lane] =
            Stream.of(cell.split(" ", -1))
                .mapToInt(String::length)
                .reduce(longestWord[lane], Math::max);
      }
      volume[lane] += step.text().length();
    }
    Arrays.fill(widths, NARROWEST_LANE);
    Comparator<Integer> need =
        Comparator.<Integer, Boolean>comparing(lane -> widths[lane] < longestWord[lane])
            .thenComparingDouble(lane -> volume[lane] / widths[lane] / widths[lane]);
    for (int spare = room - lanes.size() * NARROWEST_LANE; spare > 0; spare--) {
      IntStream.range(0, widths.length)
          .boxed()
          .filter(lane -> widths[lane] < longestCell[lane])
          .max(need)
          .ifPresent(lane -> widths[lane]++);
    }
    return widths;
  }

  private void printRow(String number, List<String> cells, int[] widths) {
    List<List<String>> wrapped =
        IntStream.range(0, cells.size())
            .mapToObj(i -> Text.wrap(cells.get(i), widths[i], true))
            .toList();
    int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
    for (int y = 0; y < height; y++) {
      StringBuilder line = new StringBuilder(Text.pad(y == 0 ? number : "", numberWidth));
      for (int x = 0; x < widths.length; x++) {
        line.append(RULE)
            .append(Text.pad(y < wrapped.get(x).size() ? wrapped.get(x).get(y) : "", widths[x]));
      }
      console.line(line.toString());
    }
  }

  private String number(int index) {
    return String.format(Locale.ROOT, "%" + numberWidth + "d", index + 1);
  }

  private static String loopMark() {
    return "=== what follows repeats for ever ===";
  }

  private void printEnd() {
    if (loopStart == steps.size()) {
      console.line("  ... and nothing more happens.");
    } else if (loopStart >= 0) {
      console.line("  ... and back to step " + (loopStart + 1) + ", for ever.");
    }
  }
}
