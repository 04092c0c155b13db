package dev.podrace.explorer;

import dev.podrace.explorer.internal.liveness.Liveness;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.replay.Watchdog;
import dev.podrace.explorer.internal.search.BreadthFirst;
import dev.podrace.explorer.internal.search.Memory;
import dev.podrace.explorer.internal.search.StateGraph;
import dev.podrace.explorer.internal.trace.Tracer;
import java.time.Duration;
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
  private Progress reached = new Progress(0, 0, 0, 0, Duration.ZERO);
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
    BreadthFirst search = new BreadthFirst(program, properties, lazyReads, threads, memory());
    StateGraph graph = search.graph;
    search.run(
        maxStates,
        Progress::new,
        tooLarge,
        progress -> {
          reached = progress;
          listener.accept(progress);
        });
    program.requireUnchanged();
    if (search.brokenRule != null) {
      return broken(
          new Tracer(program, graph, lazyReads).toState(search.brokenRule, search.brokenState));
    }
    if (search.isFinished()) {
      return judge(graph);
    }
    return incomplete(
        graph.store.size() > maxStates ? "over " + maxStates + " states" : "too much work");
  }

  /** Checks what only a finished graph can show. */
  private Result judge(StateGraph graph) {
    Liveness liveness = new Liveness(program, graph, lazyReads, memory());
    Liveness.Violation endless = liveness.find(properties);
    if (endless != null) {
      return broken(new Tracer(program, graph, lazyReads).toLoop(endless));
    }
    if (liveness.heldBack != null) {
      return incomplete("'" + liveness.heldBack + "' may wait for its turn for ever");
    }
    Optional<String> missed =
        program.goals.stream()
            .filter(goal -> checksGoals && !goal.reached)
            .map(goal -> goal.name)
            .findFirst();
    Verdict verdict = missed.isPresent() ? Verdict.VIOLATED : Verdict.HOLDS;
    return new Result(verdict, missed, Optional.empty(), Optional.empty(), reached);
  }

  private Result broken(Tracer.Finding finding) {
    Replay replay = new Replay(model);
    Counterexample run =
        new Counterexample(
            finding.rule(),
            finding.moves().stream().map(replay::take).toList(),
            finding.loopStart());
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
