package dev.podrace.explorer;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.liveness.Liveness;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.search.BreadthFirst;
import dev.podrace.explorer.internal.search.Memory;
import dev.podrace.explorer.internal.search.StateGraph;
import dev.podrace.explorer.internal.sets.SetSearch;
import dev.podrace.explorer.internal.trace.Tracer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Search}. Which engine suits a large model cannot be told beforehand, so the
 * two take turns, by counts of work, and the first to end gives the result.
 */
final class Exploration {
  /** What a search has been told. */
  record Plan(
      List<Property> properties,
      boolean lazyReads,
      int threads,
      Memory memory,
      long maxStates,
      Predicate<Progress> tooLarge,
      Consumer<Progress> listener) {}

  /** A broken rule, or what stopped the search, or with neither the end of all states. */
  record End(Tracer.@Nullable Finding finding, @Nullable String limit) {}

  /** Unwinds the search by the set. */
  private static final class Interruption extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Interruption() {
      super(null, null, false, false);
    }
  }

  /** The engine that finds more states for its work may do this many times the other's. */
  private static final int SHARE = 8;

  /**
   * The work for which the search by the set counts as the faster, so that it can get under way.
   */
  private static final int TRIAL = 3_000_000;

  /** About what the plain search spends on a state, with its transitions. */
  private static final int WORK_PER_STATE = 8;

  private static final int WORK_BETWEEN_REPORTS = 1 << 15;

  private final Program program;
  private final Plan plan;
  private final long start = System.nanoTime();

  private Progress reached = new Progress(0, 0, 0, 0, Duration.ZERO);
  private Progress ofPlain = reached;
  private @Nullable BreadthFirst plain;
  private long workOfSets;
  private boolean setsAreFaster = true;
  private boolean givesUp;

  /** While this is true, an exception is the plain search's own. */
  private boolean isPlainsTurn;

  Exploration(Program program, Plan plan) {
    this.program = program;
    this.plan = plan;
  }

  Progress progress() {
    return with(reached.states(), reached.transitions(), reached.depth(), reached.engine());
  }

  End run(Engine engine) {
    try {
      return engine == Engine.SETS ? bySet(true) : plainFirst(engine == Engine.AUTOMATIC);
    } catch (OutOfMemoryError e) {
      plain = null;
      return new End(null, "out of memory at depth " + reached.depth());
    }
  }

  private End plainFirst(boolean mayShare) {
    BreadthFirst search =
        new BreadthFirst(
            program,
            program.initialVector(),
            plan.properties(),
            plan.lazyReads(),
            plan.threads(),
            plan.memory());
    plain = search;
    advance(search, () -> mayShare && looksLarge());
    if (hasEnded(search)) {
      return endOf(search);
    }
    search = null; // It may be given up, and must then be freed.
    try {
      return bySet(false);
    } catch (OutOfMemoryError e) {
      // The plain search may have been under way, so it begins again, with all the memory.
      plain = null;
      return plainFirst(false);
    }
  }

  private End bySet(boolean isNamed) {
    try {
      SetSearch search =
          new SetSearch(
              program, plan.properties(), plan.lazyReads(), plan.memory(), this::betweenSteps);
      Optional<Tracer.Finding> finding = search.run();
      program.requireUnchanged();
      workOfSets = search.work();
      report(with(search.states, search.transitions, search.rounds, Engine.SETS));
      return new End(finding.orElse(null), null);
    } catch (Interruption e) {
      return plain == null || givesUp ? stopped() : plainAlone();
    } catch (SetSearch.Unsuited e) {
      if (isNamed) {
        throw program.unfit("a model with " + e.getMessage() + " cannot be searched by the set");
      }
      return plainAlone();
    } catch (ModelException e) {
      // Sets reach beyond a broken rule, where the other rules and the monitors may well throw.
      if (isPlainsTurn) {
        throw e;
      }
      return plainAlone();
    }
  }

  private End plainAlone() {
    BreadthFirst search = plain;
    if (search == null) {
      return plainFirst(false);
    }
    advance(search, () -> false);
    return endOf(search);
  }

  private void betweenSteps(SetSearch sets) {
    if (sets.work() < workOfSets + WORK_BETWEEN_REPORTS) {
      return;
    }
    workOfSets = sets.work();
    BreadthFirst search = plain;
    if (search != null) {
      double found = sets.states / search.forecast.statesForEach();
      setsAreFaster = workOfSets < TRIAL || found * WORK_PER_STATE > workOfSets;
      if (!isAhead()) {
        isPlainsTurn = true;
        advance(search, () -> isAhead() || isCramped(search));
        isPlainsTurn = false;
      }
      // When memory runs short, the slower one gives way.
      if (hasEnded(search) || (isCramped(search) && !setsAreFaster)) {
        throw new Interruption();
      }
      plain = isCramped(search) ? null : search;
    }
    // The plain search's counts are those that a caller's limit was written for.
    report(
        plain == null
            ? with(sets.states, sets.transitions, sets.rounds, Engine.SETS)
            : with(ofPlain.states(), ofPlain.transitions(), ofPlain.depth(), Engine.PLAIN));
    givesUp = plan.tooLarge().test(reached);
    if (givesUp || workOfSets / SHARE / WORK_PER_STATE > plan.maxStates()) {
      throw new Interruption();
    }
  }

  private boolean looksLarge() {
    return requireNonNull(plain).forecast.looksLarge() && !program.isRanked();
  }

  private boolean isAhead() {
    return looksLarge()
        && (setsAreFaster
            ? SHARE * ofPlain.work() > workOfSets
            : ofPlain.work() > SHARE * workOfSets);
  }

  private boolean isCramped(BreadthFirst search) {
    return search.graph.bytes() > plan.memory().besideSets();
  }

  /** Lets the plain search go on to its end, or to that of a level at which it is to pause. */
  private void advance(BreadthFirst search, BooleanSupplier pause) {
    search.run(
        plan.maxStates(),
        () -> {
          givesUp =
              plan.tooLarge()
                  .test(
                      with(ofPlain.states(), ofPlain.transitions(), ofPlain.depth(), Engine.PLAIN));
          return givesUp || pause.getAsBoolean();
        },
        () -> {
          ofPlain = search.progress(Progress::new);
          reached = ofPlain;
          report(progress());
        });
  }

  private boolean hasEnded(BreadthFirst search) {
    return search.isFinished() || search.graph.store.size() > plan.maxStates() || givesUp;
  }

  private End endOf(BreadthFirst search) {
    program.requireUnchanged();
    reached = search.progress(Progress::new);
    StateGraph graph = search.graph;
    Tracer tracer = new Tracer(program, graph.store, plan.lazyReads());
    if (search.brokenRule != null) {
      return new End(
          tracer.toEndOf(tracer.pathTo(graph, search.brokenState), search.brokenRule), null);
    }
    if (!search.isFinished()) {
      return stopped();
    }
    Liveness liveness = new Liveness(program, graph, plan.lazyReads(), plan.memory());
    Liveness.Violation endless = liveness.find(plan.properties());
    if (endless != null) {
      return new End(tracer.toLoop(List.of(), graph, endless), null);
    }
    return new End(
        null,
        liveness.heldBack == null
            ? null
            : "'" + liveness.heldBack + "' may wait for its turn for ever");
  }

  private End stopped() {
    return new End(null, givesUp ? "too much work" : "over " + plan.maxStates() + " states");
  }

  private void report(Progress progress) {
    reached = progress;
    plan.listener().accept(progress);
  }

  private Progress with(long states, long transitions, int depth, Engine engine) {
    return new Progress(
        states,
        transitions,
        program.interpreter.stepsLearnt,
        depth,
        Duration.ofNanos(System.nanoTime() - start),
        ofPlain.work() + workOfSets,
        engine);
  }
}
