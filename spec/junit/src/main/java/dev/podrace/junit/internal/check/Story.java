package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.world.Move;
import dev.podrace.junit.internal.world.Move.Told;
import dev.podrace.junit.internal.world.Words;
import dev.podrace.junit.internal.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A finding in a user's terms, with nothing that may be a secret or steer a terminal.
 *
 * @param loopStart the index from which the lines repeat for ever, or -1
 * @param ending how things stand at the end, and any remarks
 */
record Story(List<String> rules, List<Line> lines, int loopStart, List<String> ending) {
  /** A line, and the objects after its step. */
  record Line(Told told, List<String> objects) {}

  /** What every cluster has is left out, unless a rule is about it. */
  private static final Set<String> FURNITURE =
      Set.of("namespaces", "nodes", "serviceaccounts", "storageclasses.storage.k8s.io");

  /** Of a run that never comes back to a state, so many steps are told before its last round. */
  private static final int LONGEST_LEAD = 16;

  static Story of(Finding finding, List<String> remarks) {
    List<Line> lines = new ArrayList<>();
    int loopStart = -1;
    for (int i = 0; i <= finding.steps().size(); i++) {
      if (i == (finding.loopStart() < 0 ? finding.steps().size() : finding.loopStart())) {
        foldRepeats(lines);
      }
      loopStart = i == finding.loopStart() ? lines.size() : loopStart;
      if (i < finding.steps().size()
          && (finding.remark().isEmpty() || i < LONGEST_LEAD || i >= finding.loopStart())) {
        Move.Step step = finding.steps().get(i).step();
        step.story().get().forEach(told -> lines.add(new Line(told, objectsIn(step.world()))));
      }
    }
    List<String> objects = objectsIn(finding.last());
    List<String> ending =
        new ArrayList<>(
            List.of(
                "The cluster then has "
                    + (objects.isEmpty() ? "nothing" : String.join(", ", objects))
                    + "."));
    Stream.concat(Stream.of(finding.remark()), remarks.stream())
        .filter(each -> !each.isEmpty())
        .forEach(ending::add);
    return new Story(finding.rules(), lines, loopStart, ending);
  }

  /** Tells once what happens three times or more in a row, as retries do. */
  private static void foldRepeats(List<Line> lines) {
    for (int start = 0; start < lines.size(); start++) {
      for (int length = 1; start + 3 * length <= lines.size(); length++) {
        int end = start + length;
        while (end + length <= lines.size()
            && lines.subList(start, start + length).equals(lines.subList(end, end + length))) {
          end += length;
        }
        int repeats = (end - start) / length - 1;
        if (repeats > 1) {
          Line last = lines.get(end - 1);
          lines.subList(start + length, end).clear();
          lines.add(
              start + length,
              new Line(
                  new Told(
                      last.told().actor(),
                      "does the last " + length + " steps " + repeats + " more times"),
                  last.objects()));
        }
      }
    }
  }

  private static List<String> objectsIn(World world) {
    return world.store().resources().stream()
        .filter(resource -> !FURNITURE.contains(resource))
        .flatMap(resource -> world.store().shelf(resource).objects().stream())
        .map(Words::standing)
        .toList();
  }

  static String objectsOn(List<Shelf> shelves) {
    String objects =
        shelves.stream()
            .flatMap(shelf -> shelf.objects().stream())
            .map(Words::standing)
            .collect(Collectors.joining(", "));
    return objects.isEmpty() ? "no such object" : objects;
  }

  /**
   * Returns the words that stand before the line of this index, which may be the one after the
   * last.
   */
  Optional<String> headingOf(int index) {
    return Optional.of(index < lines.size() ? "and then for ever:" : "and nothing more happens")
        .filter(any -> index == loopStart);
  }

  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder("Broken: " + String.join("\nAlso broken: ", rules) + "\n");
    if (lines.isEmpty() && loopStart < 0) {
      text.append("It is broken from the start.\n");
    }
    for (int i = 0; i <= lines.size(); i++) {
      headingOf(i).ifPresent(heading -> text.append("     ").append(heading).append('\n'));
      if (i < lines.size()) {
        Told told = lines.get(i).told();
        text.append(
            String.format(
                Locale.ROOT,
                "%3d. %s: %s%s\n",
                i + 1,
                told.actor(),
                told.words(),
                told.place().isEmpty() ? "" : " (" + told.place() + ")"));
      }
    }
    return (text + String.join("\n", ending)).replaceAll("[\\p{Cntrl}&&[^\n]]", "?");
  }
}
