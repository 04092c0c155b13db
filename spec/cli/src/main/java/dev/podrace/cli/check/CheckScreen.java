package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import dev.podrace.spec.release.Profile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code check} prints unless it is asked for more: one screen, once all have ended. */
final class CheckScreen implements CheckReport {
  private static final int WRONG_TOLD = 3;
  private static final int NAMED = 8;

  /** How much is said of the verdicts. Each has all that those after it have. */
  private enum Detail {
    BOUNDS,
    TABLE,
    COUNTS
  }

  private record Wrong(Outcome outcome, Optional<Path> saved) {}

  private final Screen screen;
  private final Library library;
  private final Totals totals = new Totals();
  private final List<Outcome> outcomes = new ArrayList<>();
  private final List<Wrong> wrong = new ArrayList<>();

  CheckScreen(Screen screen, Library library) {
    this.screen = screen;
    this.library = library;
  }

  @Override
  public void add(Outcome outcome, Optional<Path> saved) {
    outcomes.add(outcome);
    if (outcome.exit() != Exit.OK) {
      wrong.add(new Wrong(outcome, saved));
    }
  }

  @Override
  public void finish(int notRun) {
    if (outcomes.isEmpty()) {
      screen.console().line(NOTHING_TO_CHECK);
      return;
    }
    wrong.sort(Comparator.comparing((Wrong each) -> each.outcome().exit()).reversed());
    RiskText risks = new RiskText(outcomes);
    String summary = totals.sentence(outcomes, notRun);
    boolean alone = outcomes.stream().map(each -> each.check().race()).distinct().count() == 1;
    for (Detail detail : alone ? List.of(Detail.BOUNDS, Detail.TABLE) : List.of(Detail.TABLE)) {
      if (screen.fit(to -> print(to, detail, same -> risks.print(same, risks.risks()), summary))) {
        return;
      }
    }
    if (!screen.fitMost(
        risks.risks(),
        0,
        (to, stories) -> print(to, Detail.COUNTS, same -> risks.print(same, stories), summary))) {
      screen.showMost(
          risks.affected(),
          (to, count) -> print(to, Detail.COUNTS, same -> risks.printNames(same, count), summary));
    }
  }

  private void print(Console console, Detail detail, Consumer<Console> risks, String summary) {
    printWrong(console);
    risks.accept(console);
    if (detail == Detail.BOUNDS) {
      new BoundsText(console, outcomes).print();
    }
    if (detail != Detail.COUNTS) {
      VerdictTable.print(console, outcomes);
      console.blank();
    }
    printPods(console, detail);
    console.paragraph("", "Checked " + whoseCode() + " on " + subjects() + ".");
    console.paragraph("", summary);
    new RiskText(outcomes).printTotal(console);
    console.line(
        detail == Detail.BOUNDS
            ? "For every step, add --full."
            : "A verdict says nothing beyond its bounds. For those, and for every step, add"
                + " --full.");
    if (outcomes.stream().allMatch(each -> each.check().pod() == null)) {
      console.line(
          "For what can happen to a workload of yours: "
              + console.command("check", "-f", "MANIFEST"));
    } else {
      console.line(
          "For what a pod's status can show: " + console.command("histories", "-f", "MANIFEST"));
    }
    Totals.printNext(console, outcomes);
  }

  private void printWrong(Console console) {
    for (Wrong each : wrong.subList(0, Math.min(WRONG_TOLD, wrong.size()))) {
      console.line(each.outcome().heading());
      console.paragraph("  ", each.outcome().problem());
      each.saved()
          .ifPresent(file -> console.line("  " + console.command("replay", file.toString())));
    }
    if (wrong.size() > WRONG_TOLD) {
      console.paragraph(
          "Also: ",
          Text.some(
                  wrong.stream().skip(WRONG_TOLD).map(each -> each.outcome().heading()).toList(),
                  NAMED)
              + ".");
    }
    if (!wrong.isEmpty()) {
      console.blank();
    }
  }

  private void printPods(Console console, Detail detail) {
    List<String> fields =
        outcomes.stream()
            .map(each -> each.check().pod())
            .filter(Objects::nonNull)
            .flatMap(pod -> pod.unmodelled().stream())
            .distinct()
            .toList();
    if (!fields.isEmpty() && detail != Detail.BOUNDS) {
      console.paragraph(
          "", "The kubelet was checked as if these were absent: " + Text.some(fields, 2) + ".");
    }
    if (detail != Detail.COUNTS) {
      Totals.printAdvice(console, outcomes);
    }
  }

  private String whoseCode() {
    return outcomes.stream()
        .map(each -> each.check().kubelet())
        .filter(each -> each != Profile.SHIPPED)
        .findAny()
        .map(each -> "podrace's model of kubelet " + each.label())
        .orElse("podrace's own code, not that of Kubernetes,");
  }

  private String subjects() {
    long pods = outcomes.stream().filter(each -> each.check().pod() != null).count();
    List<String> named =
        outcomes.stream()
            .filter(each -> each.check().pod() == null)
            .map(each -> each.check().race())
            .distinct()
            .toList();
    long races = named.stream().filter(id -> library.race(id).isPresent()).count();
    return Stream.of(
            Text.count(races, "race"),
            Text.count(named.size() - races, "survey"),
            Text.count(pods, "pod"))
        .filter(count -> !count.startsWith("0 "))
        .collect(Collectors.joining(" and "));
  }
}
