package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.replay.Watchdog;
import dev.podrace.explorer.internal.search.Memory;
import dev.podrace.explorer.internal.trace.Tracer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Explores a model. The result does not depend on the number of threads. */
public final class Search {
  private final Model model;
  private final Program program;
  private List<Property> properties;
  private boolean checksGoals = true;
  private boolean lazyReads = true;
  private int threads = 1;
  private @Nullable Memory memory;
  private long maxStates = Long.MAX_VALUE;
  private Consumer<Progress> listener = progress -> {};
  private Engine engine = Engine.AUTOMATIC;
  private Predicate<Progress> tooLarge = progress -> false;

  /** Prepares a search for all that the model requires, with lazy reads, on one thread. */
  public Search(Model model) {
    this.model = model;
    this.program = model.program();
    this.properties = program.properties;
  }

  /**
   * Says whether to postpone calls that change nothing until they matter. That saves states, and
   * changes no verdict.
   */
  public Search lazyReads(boolean on) {
    lazyReads = on;
    return this;
  }

  /** Names the engine, to hold one against the other. By default the search chooses. */
  public Search engine(Engine chosen) {
    engine = chosen;
    return this;
  }

  /** Sets the number of threads. */
  public Search threads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("a search needs at least one thread, not " + count);
    }
    threads = count;
    return this;
  }

  /**
   * Gives up, with {@link Verdict#INCOMPLETE}, once more states than this are stored one by one.
   * The search by the set may count more, and gives up after about eight times the work of that
   * many.
   */
  public Search maxStates(long limit) {
    maxStates = limit;
    return this;
  }

  /**
   * Gives up, with {@link Verdict#INCOMPLETE}, once this is true. It is asked after each level, and
   * every so much work of the search by the set. The counts are then the same on every machine, and
   * on any number of threads.
   */
  public Search giveUpIf(Predicate<Progress> tooLarge) {
    this.tooLarge = tooLarge;
    return this;
  }

  /** Checks one rule, besides crashes and deadlocks, and no goals. */
  public Search only(String rule) {
    properties = program.properties.stream().filter(each -> each.rule().equals(rule)).toList();
    if (properties.isEmpty() && !List.of(Model.NO_CRASH, Model.NO_DEADLOCK).contains(rule)) {
      throw new IllegalArgumentException("the model has no rule '" + rule + "'");
    }
    checksGoals = false;
    return this;
  }

  /** Reports every few thousand states, on a thread of the search. An exception ends it. */
  public Search onProgress(Consumer<Progress> listener) {
    this.listener = listener;
    return this;
  }

  /**
   * Runs the search. Running out of memory gives {@link Verdict#INCOMPLETE}.
   *
   * @throws ModelException if a pass is not deterministic or cannot be stopped, or a value is
   *     mutable or compares by identity
   */
  public Result run() {
    return Watchdog.run(program, this::runHere);
  }

  /** Lets a test search as if memory were short. */
  Search within(Memory shares) {
    memory = shares;
    return this;
  }

  private Result runHere() {
    Exploration exploration =
        new Exploration(
            program,
            new Exploration.Plan(
                properties,
                lazyReads,
                threads,
                memory == null ? Memory.forThreads(threads) : memory,
                maxStates,
                tooLarge,
                listener));
    Exploration.End end = exploration.run(engine);
    Optional<Counterexample> run = Optional.ofNullable(end.finding()).map(this::replayed);
    Optional<String> limit = Optional.ofNullable(end.limit());
    Optional<String> rule =
        limit.isPresent() ? Optional.empty() : run.map(Counterexample::rule).or(this::missedGoal);
    Verdict verdict =
        limit.isPresent()
            ? Verdict.INCOMPLETE
            : rule.isPresent() ? Verdict.VIOLATED : Verdict.HOLDS;
    return new Result(verdict, rule, run, limit, exploration.progress());
  }

  private Optional<String> missedGoal() {
    return program.goals.stream()
        .filter(goal -> checksGoals && !goal.reached)
        .map(goal -> goal.name)
        .findFirst();
  }

  private Counterexample replayed(Tracer.Finding finding) {
    Replay replay = new Replay(model);
    return new Counterexample(
        finding.rule(), finding.moves().stream().map(replay::take).toList(), finding.loopStart());
  }
}
