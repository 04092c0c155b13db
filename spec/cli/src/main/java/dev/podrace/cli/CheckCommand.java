package dev.podrace.cli;

import dev.podrace.kube.Manifests;
import dev.podrace.spec.check.Effort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    sortOptions = false,
    description = {
      "Search every interleaving of all races, of some, or of your own pods.",
      "A race passes when its buggy variant breaks the rule that it should, and its fixed variant, the shipped code, keeps every rule."
    })
final class CheckCommand implements Callable<Integer> {
  private final Library library;
  private final Console console;
  private final List<String> notes = new ArrayList<>();

  @Parameters(
      paramLabel = "RACE",
      description = "Races or surveys, as 'list' names them (default: all, unless -f is given).")
  List<String> ids = new ArrayList<>();

  @Option(
      names = {"-f", "--filename"},
      paramLabel = "MANIFEST",
      description =
          "Check every rule on each pod of a YAML or JSON file; - is standard input. May be repeated.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only part I of N, counted from 1.")
  String shard = "1/1";

  @Option(names = "--all-steps", description = "Show the steps of book-keeping too.")
  boolean allSteps;

  @Option(names = "--json", description = "Print one JSON document.")
  boolean json;

  @Mixin SearchOptions options = new SearchOptions();

  CheckCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    Effort effort = options.effort();
    List<Check> checks = Shard.parse(shard).of(subjects()).stream().flatMap(List::stream).toList();
    notes.forEach(console::complain);
    if (json && checks.isEmpty()) {
      notes.add("shard " + shard + " has nothing to check");
    }
    CheckReport report =
        json
            ? new CheckJson(console, effort, notes)
            : new CheckText(console, library, !ids.isEmpty(), allSteps);
    Exit exit = Exit.OK;
    for (int i = 0; i < checks.size(); i++) {
      String label = "[" + (i + 1) + "/" + checks.size() + "] " + checks.get(i).label();
      Outcome outcome = options.run(checks.get(i), library, new ProgressLine(console, label));
      report.add(
          outcome,
          Optional.ofNullable(outcome.trace())
              .filter(trace -> outcome.exit() != Exit.OK)
              .flatMap(trace -> TraceStore.save(trace, null, console)));
      exit = Collections.max(List.of(exit, outcome.exit()));
    }
    report.finish();
    return exit.code;
  }

  /** Returns the checks of each race, survey and pod, which a shard keeps together. */
  private List<List<Check>> subjects() {
    List<List<Check>> subjects = new ArrayList<>();
    for (String id : new LinkedHashSet<>(ids.isEmpty() && files.isEmpty() ? library.ids() : ids)) {
      List<Check> checks = library.checks(id);
      if (checks.isEmpty()) {
        throw library.unknown(id, console);
      }
      subjects.add(checks);
    }
    for (Path file : new LinkedHashSet<>(files)) {
      Manifests read = read(file, console);
      notes.addAll(read.notes());
      read.pods()
          .forEach(
              pod -> subjects.add(List.of(Check.of(library.requireSmallEnough(pod), library))));
    }
    return subjects;
  }

  static Manifests read(Path file, Console console) {
    return file.toString().equals("-")
        ? Manifests.read("standard input", console.in())
        : Manifests.read(file);
  }
}
