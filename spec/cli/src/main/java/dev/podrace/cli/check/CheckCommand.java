package dev.podrace.cli.check;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.KubeletOption;
import dev.podrace.cli.io.Screen;
import dev.podrace.kube.Manifests;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.Ladder;
import dev.podrace.spec.world.Effort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    sortOptions = false,
    description = "Search the known races, or say what can happen to your workloads.")
public final class CheckCommand implements Callable<Integer> {
  private final Library library;
  private final Console console;
  private final List<String> notes = new ArrayList<>();

  @Parameters(
      paramLabel = "RACE",
      description = "Names from 'list' (default: all, or none with -f).")
  List<String> ids = new ArrayList<>();

  @Option(
      names = {"-f", "--filename"},
      paramLabel = "MANIFEST",
      description =
          "Find the risks of a file's workloads, and check their pods; - is standard input. May be"
              + " repeated.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only part I of N, counted from 1.")
  String shard = "1/1";

  @Option(
      names = "--report",
      paramLabel = "DIR",
      description = "Store the results, and write DIR/index.html.")
  @Nullable Path folder;

  @Option(names = "--fail-fast", description = "Stop at the first wrong verdict.")
  boolean failFast;

  @Option(names = "--fail-on-risk", description = "Exit with 1 if a workload has a risk.")
  boolean failOnRisk;

  @Option(names = "--full", description = Screen.FULL_HELP)
  boolean full;

  @Option(names = "--all-steps", description = "Like --full, with the steps of book-keeping too.")
  boolean allSteps;

  @Option(names = "--json", description = "Print one JSON document.")
  boolean json;

  @Option(
      names = "--order",
      paramLabel = LadderOptions.ORDER_LABEL,
      description = LadderOptions.ORDER_HELP)
  @Nullable String order;

  @Mixin KubeletOption kubelet = new KubeletOption();

  @Mixin SearchOptions options = new SearchOptions();

  public CheckCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    Effort effort = options.effort();
    Shard part = Shard.parse(shard);
    if (failOnRisk && files.isEmpty()) {
      throw new BadInput("--fail-on-risk needs a manifest, given with -f");
    }
    ChartReader chart =
        new ChartReader(files.stream().distinct().map(file -> read(file, console)).toList());
    List<List<Check>> subjects = subjects(chart);
    // Counted over all shards, so that sharding changes no verdict.
    int pods = (int) subjects.stream().filter(each -> each.get(0).pod() != null).count();
    Ladder ladder = options.ladder(order, pods);
    List<Check> checks = part.of(subjects).stream().flatMap(List::stream).toList();
    Optional<StoredCheck> stored =
        Optional.ofNullable(folder)
            .map(chosen -> new StoredCheck(chosen, library, effort, order, part, subjects));
    // This refuses a folder before any search, and leaves no earlier verdict if we are killed.
    stored.ifPresent(StoredCheck::store);
    Screen screen = new Screen(console, full || allSteps);
    screen.note(Lists.concat(notes, screen.isFull() ? chart.notes() : chart.shortNotes()));
    notes.addAll(chart.notes());
    if (json && checks.isEmpty()) {
      notes.add("shard " + shard + " has nothing to check");
    }
    CheckReport report =
        json
            ? new CheckJson(console, effort, notes)
            : screen.isFull()
                ? new CheckText(console, library, !ids.isEmpty(), allSteps)
                : new CheckScreen(screen, library);
    Exit exit = Exit.OK;
    int done = 0;
    try (SideBySide ahead = options.ahead(checks, library)) {
      while (done < checks.size() && !(failFast && exit == Exit.VIOLATION)) {
        int index = done++;
        Check check = checks.get(index);
        Manifests.Entry pod = check.pod();
        String label = "[" + done + "/" + checks.size() + "] " + check.label();
        ProgressLine progress = new ProgressLine(console, label);
        Outcome outcome =
            ahead.has(index)
                ? progress.during(() -> ahead.await(index))
                : pod == null
                    ? options.run(check, library, progress)
                    : options
                        .climb(check, ladder, library, progress)
                        .with(progress.during(() -> chart.assess(pod)));
        report.add(
            outcome,
            Optional.ofNullable(outcome.trace())
                .filter(trace -> outcome.exit() != Exit.OK)
                .flatMap(trace -> TraceStore.save(trace, null, console)));
        stored.ifPresent(each -> each.add(outcome));
        exit =
            Collections.max(List.of(exit, failOnRisk ? outcome.exitWithRisks() : outcome.exit()));
      }
      report.finish(checks.size() - done);
    } finally {
      stored.ifPresent(StoredCheck::store);
    }
    stored.ifPresent(each -> console.complain("the report is " + each.page()));
    return exit.code;
  }

  /** Returns the checks of each race, survey and pod, which a shard keeps together. */
  private List<List<Check>> subjects(ChartReader chart) {
    List<List<Check>> subjects = new ArrayList<>();
    Profile release = kubelet.named().orElse(Profile.SHIPPED);
    List<String> own =
        release == Profile.SHIPPED
            ? library.ids()
            : library.racesOf(release).stream().map(Race::id).toList();
    for (String id : new LinkedHashSet<>(ids.isEmpty() && files.isEmpty() ? own : ids)) {
      if (release != Profile.SHIPPED && library.race(id).isPresent() && !own.contains(id)) {
        notes.add(
            "kubelet "
                + release.label()
                + " is not known to have "
                + id
                + ", so that is put into the shipped code");
      }
      List<Check> checks = library.checks(id);
      if (checks.isEmpty()) {
        throw library.unknown(id, console);
      }
      if (library.race(id).isEmpty() && checks.get(0).on(release, library).kubelet() != release) {
        throw new BadInput(
            "--kubelet: the survey "
                + id
                + " is not about one node, and has only the shipped kubelet");
      }
      subjects.add(checks);
    }
    chart
        .pods()
        .forEach(pod -> subjects.add(List.of(Check.of(library.requireSmallEnough(pod), library))));
    return subjects.stream()
        .map(each -> each.stream().map(check -> check.on(release, library)).toList())
        .toList();
  }

  static Manifests read(Path file, Console console) {
    return file.toString().equals("-")
        ? Manifests.readPart("standard input", console.in())
        : Manifests.readPart(file);
  }
}
