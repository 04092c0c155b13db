package dev.podrace.explorer;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Explores a model. The result does not depend on the number of threads. */
public final class Search {
  private final Model model;
  private List<Property> properties;
  private boolean checksGoals = true;
  private boolean lazyReads = true;
  private int threads = 1;
  private @Nullable Memory memory;
  private long maxStates = Long.MAX_VALUE;
  private Consumer<Progress> listener = progress -> {};
  private Progress reached = new Progress(0, 0, 0, 0, Duration.ZERO);
  private Predicate<Progress> tooLarge = progress -> false;

  /** Prepares a search for all that the model requires, with lazy reads, on one thread. */
  public Search(Model model) {
    this.model = model;
    this.properties = model.properties;
  }

  /**
   * Says whether to postpone calls that change nothing until they matter. That saves states, and
   * changes no verdict.
   */
  public Search lazyReads(boolean on) {
    lazyReads = on;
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

  /** Gives up, with {@link Verdict#INCOMPLETE}, once more states than this are stored. */
  public Search maxStates(long limit) {
    maxStates = limit;
    return this;
  }

  /**
   * Gives up, with {@link Verdict#INCOMPLETE}, at the end of the first level at which this is true.
   * The counts are then the same on every machine, and on any number of threads.
   */
  public Search giveUpIf(Predicate<Progress> tooLarge) {
    this.tooLarge = tooLarge;
    return this;
  }

  /** Checks one rule, besides crashes and deadlocks, and no goals. */
  public Search only(String rule) {
    properties = model.properties.stream().filter(each -> each.rule().equals(rule)).toList();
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
    return Watchdog.run(model, this::runHere);
  }

  /** Lets a test search as if memory were short. */
  Search within(Memory shares) {
    memory = shares;
    return this;
  }

  private Memory memory() {
    return memory == null ? Memory.forThreads(threads) : memory;
  }

  private Result runHere() {
    long start = System.nanoTime();
    Result found;
    try {
      found = explore();
    } catch (OutOfMemoryError e) {
      found = incomplete("out of memory at depth " + reached.depth());
    }
    Progress size =
        new Progress(
            reached.states(),
            reached.transitions(),
            reached.stepsLearnt(),
            reached.depth(),
            since(start));
    return new Result(found.verdict(), found.rule(), found.counterexample(), found.limit(), size);
  }

  private Result explore() {
    BreadthFirst search = new BreadthFirst(model, properties, lazyReads, threads, memory());
    StateGraph graph = search.graph;
    try (search) {
      search.run(
          maxStates,
          tooLarge,
          progress -> {
            reached = progress;
            listener.accept(progress);
          });
    }
    model.variables.forEach(Variable::requireUnchanged);
    if (search.brokenRule != null) {
      return broken(
          new Tracer(model, graph, lazyReads).toState(search.brokenRule, search.brokenState));
    }
    if (search.isFinished()) {
      return judge(graph);
    }
    return incomplete(
        graph.store.size() > maxStates ? "over " + maxStates + " states" : "too much work");
  }

  /** Checks what only a finished graph can show. */
  private Result judge(StateGraph graph) {
    Liveness liveness = new Liveness(model, graph, lazyReads, memory());
    Liveness.Violation endless = liveness.find(properties);
    if (endless != null) {
      return broken(new Tracer(model, graph, lazyReads).toLoop(endless));
    }
    if (liveness.heldBack != null) {
      return incomplete("'" + liveness.heldBack + "' may wait for its turn for ever");
    }
    Optional<String> missed =
        model.goals.stream()
            .filter(goal -> checksGoals && !goal.reached)
            .map(goal -> goal.name)
            .findFirst();
    Verdict verdict = missed.isPresent() ? Verdict.VIOLATED : Verdict.HOLDS;
    return new Result(verdict, missed, Optional.empty(), Optional.empty(), reached);
  }

  private Result broken(Counterexample run) {
    return new Result(
        Verdict.VIOLATED, Optional.of(run.rule()), Optional.of(run), Optional.empty(), reached);
  }

  private Result incomplete(String limit) {
    return new Result(
        Verdict.INCOMPLETE, Optional.empty(), Optional.empty(), Optional.of(limit), reached);
  }

  private static Duration since(long start) {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
