package dev.podrace.cli.report;

import dev.podrace.cli.io.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The result files of a folder, merged. */
public final class Report {
  final Shards<CheckResults> checks;
  final Shards<StressResults> stress;
  final List<Entry> entries;

  /** A subject, with what has come of each of its variants. */
  record Entry(Subject subject, List<Optional<Searched>> searches) {
    Standing standing() {
      return Standing.of(searches.stream().map(Report::standingOf));
    }

    Stream<Searched> finished() {
      return searches.stream().flatMap(Optional::stream);
    }

    /** Returns the kind of a race's rule. Where the file does not say, the bug's run shows it. */
    Optional<String> kind() {
      return Optional.ofNullable(subject.bug())
          .flatMap(
              bug -> Optional.ofNullable(bug.kind()).or(() -> kindOfRunThatBreaks(bug.rule())));
    }

    private Optional<String> kindOfRunThatBreaks(String rule) {
      return searches
          .get(0)
          .map(Searched::counterexample)
          .filter(run -> run.rule().equals(rule))
          .map(Diagram::kind);
    }
  }

  Report(Shards<CheckResults> checks, Shards<StressResults> stress) {
    this.checks = checks;
    this.stress = stress;
    List<Subject> subjects =
        checks.present().isEmpty() ? List.of() : checks.present().get(0).subjects();
    List<List<Optional<Searched>>> found = new ArrayList<>();
    for (Subject subject : subjects) {
      found.add(new ArrayList<>(Collections.nCopies(subject.variants().size(), Optional.empty())));
    }
    checks.present().stream()
        .flatMap(shard -> shard.searches().stream())
        .forEach(each -> found.get(each.subject()).set(each.variant(), Optional.of(each)));
    this.entries =
        IntStream.range(0, subjects.size())
            .mapToObj(i -> new Entry(subjects.get(i), found.get(i)))
            .toList();
  }

  /** Returns the worst of all. That the stress tests were not run at all does not count. */
  public Standing standing() {
    return Standing.of(
        Stream.of(
                Stream.of(Standing.of(entries.stream().map(Entry::standing))),
                Stream.of(Tool.values()).map(this::standingOf).filter(Standing.WRONG::equals),
                missing().stream().map(unused -> Standing.NOT_RUN))
            .flatMap(each -> each));
  }

  /** Returns a sentence for each thing that is wrong or lacking. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>(missing());
    if (checks.present().isEmpty()) {
      problems.add("Missing: all results of check.");
    }
    addNames(problems, "Wrong verdict: ", Standing.WRONG);
    addNames(problems, "Incomplete: ", Standing.INCOMPLETE);
    long notRun = entries.stream().filter(each -> each.standing() == Standing.NOT_RUN).count();
    if (notRun > 0) {
      problems.add("Not run, or only in part: " + notRun + " of " + entries.size() + " scenarios.");
    }
    for (Tool tool : Tool.values()) {
      long wrong = rowsOf(tool).stream().filter(row -> row.standing() == Standing.WRONG).count();
      if (wrong > 0) {
        problems.add(tool.title + ": " + Text.count(wrong, "wrong verdict") + ".");
      }
      failuresOf(tool).forEach(test -> problems.add(tool.title + ": " + test + " failed."));
    }
    return problems;
  }

  /** Returns the release whose profile the surveys and pods were searched with, if any. */
  Optional<String> release() {
    return checks.present().stream().findFirst().flatMap(CheckResults::release);
  }

  static Standing standingOf(Optional<Searched> search) {
    return search.map(Searched::standing).orElse(Standing.NOT_RUN);
  }

  Standing standingOf(Tool tool) {
    Standing ofRows = Standing.of(rowsOf(tool).stream().map(StressResults.Row::standing));
    if (!failuresOf(tool).isEmpty()) {
      return Standing.WRONG;
    }
    return ofRows == Standing.RIGHT && stress.missing().isPresent() ? Standing.INCOMPLETE : ofRows;
  }

  List<StressResults.Row> rowsOf(Tool tool) {
    return stress.present().stream()
        .flatMap(shard -> shard.results().stream())
        .filter(row -> Tool.named(row.tool()) == tool)
        .toList();
  }

  private List<String> failuresOf(Tool tool) {
    return stress.present().stream()
        .flatMap(shard -> shard.failures().stream())
        .filter(failure -> Tool.named(failure.tool()) == tool)
        .map(StressResults.Failure::test)
        .toList();
  }

  private List<String> missing() {
    return Stream.concat(
            checks.missing().map(shards -> "Missing: " + shards + " of check.").stream(),
            stress.missing().map(shards -> "Missing: " + shards + " of the stress tests.").stream())
        .toList();
  }

  private void addNames(List<String> problems, String lead, Standing standing) {
    List<String> names =
        entries.stream()
            .filter(each -> each.standing() == standing)
            .map(each -> each.subject().name())
            .toList();
    if (!names.isEmpty()) {
      problems.add(lead + String.join(", ", names) + ".");
    }
  }
}
