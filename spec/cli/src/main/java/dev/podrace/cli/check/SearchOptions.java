package dev.podrace.cli.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.component.Concurrency;
import dev.podrace.spec.scenario.Ladder;
import dev.podrace.spec.scenario.Order;
import dev.podrace.spec.scenario.UserPod;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that searches, and the search that they describe. */
final class SearchOptions {
  static final int MAX_BUDGET = 100;
  private static final int MAX_THREADS = 1024;
  private static final long BYTES_FOR_A_SMALL_SEARCH = 1L << 30;
  private static final int CHECKS_FOR_A_THREAD = 8;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description =
          "Allow N deletions, exits, faults or restarts in a run (for a pod: up to 2, as fit in a"
              + " minute).")
  @Nullable Integer budget;

  @Option(names = "--deep", description = "Allow one disturbance more, and one of each kind.")
  boolean deep;

  @Option(
      names = "--concurrency",
      paramLabel = "locking|lock-free",
      description = "The form of shared state (default: lock-free).")
  String concurrency = Json.name(Effort.DEFAULT.concurrency());

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Search on N threads (default: all cores).")
  int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description =
          "Give up on a search beyond N states, in place of the usual limit of time or work.")
  @Nullable Long maxStates;

  /** Ends a search that has no other limit, and is too big or endless. */
  Duration timeLimit = Duration.ofMinutes(3);

  /** Validates the options, and returns those that shape a scenario. */
  Effort effort() {
    requireLimits(budget, maxStates);
    if (threads < 1 || threads > MAX_THREADS) {
      throw new BadInput("--threads must be from 1 to " + MAX_THREADS + ", but is " + threads);
    }
    Concurrency chosen =
        Json.constant(Concurrency.class, concurrency)
            .orElseThrow(
                () ->
                    new BadInput(
                        "--concurrency must be locking or lock-free, but is '"
                            + concurrency
                            + "'"));
    return new Effort(chosen, budget == null ? OptionalInt.empty() : OptionalInt.of(budget), deep);
  }

  static void requireLimits(@Nullable Integer budget, @Nullable Long maxStates) {
    if (budget != null && (budget < 0 || budget > MAX_BUDGET)) {
      throw new BadInput("--budget must be from 0 to " + MAX_BUDGET + ", but is " + budget);
    }
    if (maxStates != null && maxStates < 1) {
      throw new BadInput("--max-states must be at least 1, but is " + maxStates);
    }
  }

  /** Returns the searches for one of so many pods, which share the work equally. */
  Ladder ladder(@Nullable String order, int pods) {
    Integer given = budget == null && !deep ? null : effort().budgetFor(UserPod.BUDGET);
    return Ladder.of(
        given, LadderOptions.parse(order), maxStates != null, Ladder.WORK / Math.max(1, pods));
  }

  /** Starts those of many races and surveys that are known to be small. */
  SideBySide ahead(List<Check> checks, Library library) {
    long width = Math.min(threads, Runtime.getRuntime().maxMemory() / BYTES_FOR_A_SMALL_SEARCH);
    List<Check> small =
        !deep && budget == null && width > 1 && checks.size() >= CHECKS_FOR_A_THREAD * width
            ? checks.stream().takeWhile(check -> check.pod() == null).toList()
            : List.of();
    return new SideBySide(
        small,
        (int) Math.max(1, width),
        check -> search(check, effort(), Order.ANY, 1, null, library, size -> {}));
  }

  /** Searches a race or a survey. */
  Outcome run(Check check, Library library, ProgressLine progress) {
    Predicate<Progress> tooLarge = deep || budget != null ? size -> false : null;
    try {
      return search(check, effort(), Order.ANY, threads, tooLarge, library, progress::show);
    } finally {
      progress.erase();
    }
  }

  /** Searches a pod, as far up the ladder as it gets. */
  Outcome climb(Check check, Ladder ladder, Library library, ProgressLine progress) {
    long start = System.nanoTime();
    Ladder.Attempt<Outcome> best =
        ladder.climb(
            requireNonNull(check.pod()).manifest().spec(),
            (rung, tooLarge) -> {
              Effort effort =
                  deep
                      ? effort()
                      : new Effort(effort().concurrency(), OptionalInt.of(rung.budget()), false);
              Outcome outcome;
              try {
                outcome =
                    search(check, effort, rung.order(), threads, tooLarge, library, progress::show);
              } finally {
                progress.erase();
              }
              return new Ladder.Attempt<>(rung, outcome.verdict(), outcome.size(), outcome);
            });
    return best.result().after(Duration.ofNanos(System.nanoTime() - start));
  }

  /** Runs one search. With no limit on its work or its states, it has one on its time. */
  private Outcome search(
      Check check,
      Effort effort,
      Order order,
      int ownThreads,
      @Nullable Predicate<Progress> tooLarge,
      Library library,
      Consumer<Progress> progress) {
    World world = order.narrow(check.scenario().build(effort));
    boolean timed = maxStates == null && tooLarge == null;
    Search search =
        new Search(world.model())
            .threads(ownThreads)
            .maxStates(requireNonNullElse(maxStates, Long.MAX_VALUE))
            .giveUpIf(requireNonNullElse(tooLarge, size -> false))
            .onProgress(
                reached -> {
                  progress.accept(reached);
                  if (timed && reached.elapsed().compareTo(timeLimit) >= 0) {
                    throw new OutOfTime(reached);
                  }
                });
    if (check.mustBreak() != null) {
      search.only(check.mustBreak().id());
    }
    Result result;
    try {
      result = search.run();
    } catch (OutOfTime e) {
      Optional<String> limit = Optional.of("over " + Text.count(timeLimit.toMinutes(), "minute"));
      result = new Result(Verdict.INCOMPLETE, Optional.empty(), Optional.empty(), limit, e.reached);
    }
    Optional<Trace> trace =
        result
            .counterexample()
            .map(run -> Trace.of(check, effort, world, run, library.statement(run.rule())));
    return new Outcome(
        check,
        result.verdict(),
        result.rule().orElse(null),
        trace.orElse(null),
        result
            .counterexample()
            .map(run -> Diagrams.of(run, world, check.scenario().build(effort), library))
            .orElse(null),
        result.limit().orElse(null),
        result.size(),
        result.size().elapsed(),
        new Ladder.Rung(world.model().budget(), order),
        world.bounds(),
        result.verdict() == Verdict.HOLDS && check.mustBreak() == null
            ? world.model().casesMet()
            : Map.of(),
        null);
  }

  private static final class OutOfTime extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Progress reached;

    OutOfTime(Progress reached) {
      this.reached = reached;
    }
  }
}
