package dev.podrace.cli.check;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Text;
import dev.podrace.spec.risk.Assessment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells all that limited some searches. */
record BoundsText(Console console, List<Outcome> outcomes) {
  /** Prints each bound once for all, or else once for a race, or else for its variant. */
  void print() {
    List<String> common = shared(outcomes, List.of());
    Map<Object, List<Outcome>> subjects = new LinkedHashMap<>();
    for (Outcome each : outcomes) {
      subjects
          .computeIfAbsent(
              requireNonNullElse(each.check().pod(), each.check().race()),
              unused -> new ArrayList<>())
          .add(each);
    }
    console.line("Bounds (a verdict says nothing beyond them)");
    if (subjects.size() == 1) {
      common.forEach(bound -> console.paragraph("  - ", bound));
    } else {
      printBounds("all", common);
    }
    for (List<Outcome> variants : subjects.values()) {
      List<String> own = shared(variants, common);
      printBounds(VerdictTable.name(variants.get(0).check(), outcomes), own);
      List<String> said = Stream.concat(common.stream(), own.stream()).toList();
      variants.forEach(each -> printBounds(each.check().label(), shared(List.of(each), said)));
    }
    if (outcomes.stream().anyMatch(each -> each.assessment() != null)) {
      printBounds("risks", Assessment.BOUNDS);
    }
    console.blank();
  }

  private void printBounds(String subject, List<String> bounds) {
    if (!bounds.isEmpty()) {
      // Full stops part them, since a bound may itself have commas and semicolons.
      console.paragraph(
          "  - ",
          subject + ": " + bounds.stream().map(Text::sentence).collect(Collectors.joining(" ")));
    }
  }

  private static List<String> shared(List<Outcome> group, List<String> except) {
    return group.get(0).bounds().stream()
        .filter(
            bound ->
                !except.contains(bound)
                    && group.stream().allMatch(each -> each.bounds().contains(bound)))
        .toList();
  }
}
