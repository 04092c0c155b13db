package dev.podrace.explorer.internal.sets;

import static dev.podrace.explorer.internal.diagram.Diagrams.EMPTY;
import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.diagram.Diagrams;
import dev.podrace.explorer.internal.diagram.Images;
import dev.podrace.explorer.internal.liveness.Liveness;
import dev.podrace.explorer.internal.replay.Goal;
import dev.podrace.explorer.internal.replay.Move;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.search.BreadthFirst;
import dev.podrace.explorer.internal.search.Memory;
import dev.podrace.explorer.internal.search.Turn;
import dev.podrace.explorer.internal.sets.Space.Kept;
import dev.podrace.explorer.internal.state.StateVector;
import dev.podrace.explorer.internal.trace.Tracer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Searches by the set, with no reduction. In each round it learns the rows of the newest states,
 * and closes what these lead to under all rows. It ends when a round brings no state.
 */
public final class SetSearch {
  /** The model is for the plain search. The message says what it has. */
  public static final class Unsuited extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unsuited(String has) {
      super(has, null, false, false);
    }
  }

  /** What a row costs, where an operation on nodes or a step of a walk is one unit of work. */
  private static final int WORK_PER_ROW = 20;

  /** The states that it has met. */
  public long states;

  /** The transitions between them, once it has met all. */
  public long transitions;

  public int rounds;

  private final Program program;
  private final List<Property> properties;
  private final boolean lazyReads;
  private final Memory memory;
  private final Lessons lessons;
  private final Space space;
  private final Diagrams diagrams;
  private final List<Question> invariants = new ArrayList<>();
  private long workOnLoop;

  /**
   * Prepares a search.
   *
   * @param lazyReads says only what a counterexample has the fewest of
   * @param pulse is called every few milliseconds, and may end the search with an exception
   */
  public SetSearch(
      Program program,
      List<Property> properties,
      boolean lazyReads,
      Memory memory,
      Consumer<SetSearch> pulse) {
    this.program = program;
    this.properties = properties;
    this.lazyReads = lazyReads;
    this.memory = memory;
    this.lessons = new Lessons(program);
    this.space = new Space(lessons, memory.nodes(), () -> pulse.accept(this));
    this.diagrams = space.diagrams;
    properties.stream()
        .filter(Property::isInvariant)
        .forEach(each -> invariants.add(lessons.ask(each.test())));
  }

  /** Returns its work so far, which is the same on every machine that has memory enough. */
  public long work() {
    return diagrams.work() + space.chase.visits + WORK_PER_ROW * lessons.rows + workOnLoop;
  }

  /** Returns a run that breaks a rule, if there is one, and marks the goals that it reaches. */
  public Optional<Tracer.Finding> run() {
    try (Kept reached = space.keep(EMPTY)) {
      if (!reach(reached) || deadlocksIn(reached) != EMPTY) {
        reached.set = EMPTY;
        return Optional.of(unsafeRun());
      }
      List<Property> lasting = properties.stream().filter(each -> !each.isInvariant()).toList();
      if (lasting.isEmpty()) {
        return Optional.empty();
      }
      try (Kept breaking = new FairRuns(space, reached).breaking(lasting)) {
        reached.set = EMPTY;
        return breaking.set == EMPTY ? Optional.empty() : Optional.of(endlessRun(breaking));
      }
    }
  }

  /** Returns false as soon as it knows that a pass crashes or an invariant is broken. */
  private boolean reach(Kept reached) {
    Steps all = Steps.forward(space, lessons.moves, row -> true);
    List<Goal> goals = new ArrayList<>(program.goals.stream().filter(Goal::testsStates).toList());
    Map<Goal, Question> tests = new HashMap<>();
    goals.forEach(goal -> tests.put(goal, lessons.ask(requireNonNull(goal.test))));
    try (Kept fresh = space.keep(space.setOf(lessons.initial))) {
      for (int asked = 0; fresh.set != EMPTY; rounds++) {
        reached.set = diagrams.union(reached.set, fresh.set);
        states = diagrams.count(reached.set);
        space.learn(fresh, invariants);
        // Rows are learnt only from states that can be reached.
        if (invariants.stream().anyMatch(test -> test.has(Row.Outcome.NOTHING))
            || lessons.crashes()) {
          return false;
        }
        for (Goal goal : goals) {
          if (!goal.reached) {
            Question test = requireNonNull(tests.get(goal));
            space.learn(fresh, List.of(test));
            goal.reached |= test.has(Row.Outcome.TRUE);
          }
        }
        space.learn(fresh, lessons.moves);
        // An actor that has appeared was idle in the older states, but needs rows that say so.
        while (asked < lessons.moves.size()) {
          List<Question> newcomers =
              List.copyOf(lessons.moves.subList(asked, lessons.moves.size()));
          asked = lessons.moves.size();
          space.learn(reached, newcomers);
        }
        // A state has one row for each question, so no new row applies to an older state.
        fresh.set = diagrams.minus(Images.after(diagrams, fresh.set, all.news()), reached.set);
        space.close(fresh, all);
        fresh.set = diagrams.minus(fresh.set, reached.set);
      }
    }
    transitions = Images.count(diagrams, reached.set, all.all());
    return true;
  }

  /** Returns the states in which an actor waits, and no actor's reads lead to a write. */
  private int deadlocksIn(Kept states) {
    if (lessons.moves.stream().noneMatch(question -> question.has(Row.Outcome.BLOCKED))) {
      return EMPTY;
    }
    List<Question> moves = lessons.moves;
    List<Question> plain = new ArrayList<>();
    try (Kept blocked =
            space.keep(
                space.after(
                    states.set,
                    Steps.where(space, moves, row -> row.outcome() == Row.Outcome.BLOCKED)));
        Kept onward = space.keep(blocked.set)) {
      space.closeLearning(onward, Steps.forward(space, moves, Row::onlyReads));
      moves.stream().filter(question -> question.kind == Turn.Kind.PLAIN).forEach(plain::add);
      onward.set =
          space.after(
              onward.set, Steps.where(space, plain, row -> row.outcome() == Row.Outcome.WRITES));
      space.close(onward, Steps.readsBackward(space, plain, row -> true));
      return diagrams.minus(blocked.set, onward.set);
    }
  }

  private Tracer.Finding unsafeRun() {
    List<Question> tests = new ArrayList<>(invariants);
    tests.add(lessons.askWhetherAlive());
    Steps unsafe = Steps.where(space, tests, row -> row.outcome() != Row.Outcome.TRUE);
    Shortest shortest = new Shortest(space, lazyReads);
    List<Integer> path =
        shortest.pathTo(
            level -> {
              space.learn(level, tests);
              int deadlocks = deadlocksIn(level);
              return diagrams.union(deadlocks, space.after(level.set, unsafe));
            });
    StateVector end = shortest.store.vectorOf(path.get(path.size() - 1));
    String rule =
        end.get(Program.CRASHED) != 0
            ? Program.NO_CRASH
            : properties.stream()
                .filter(each -> each.isInvariant() && !each.holdsIn(end))
                .map(Property::rule)
                .findFirst()
                .orElse(Program.NO_DEADLOCK);
    return new Tracer(program, shortest.store, lazyReads).toEndOf(path, rule);
  }

  /** Goes the shortest way to where such a run begins. The plain search then finds its loop. */
  private Tracer.Finding endlessRun(Kept breaking) {
    Shortest shortest = new Shortest(space, lazyReads);
    List<Integer> path = shortest.pathTo(level -> diagrams.intersection(level.set, breaking.set));
    StateVector start = shortest.store.vectorOf(path.get(path.size() - 1));
    start.set(Program.SPENT, program.budget);
    BreadthFirst rest = new BreadthFirst(program, start, properties, lazyReads, 1, memory);
    rest.run(
        Long.MAX_VALUE,
        () -> false,
        () -> {
          workOnLoop = rest.work();
          space.tidy();
        });
    Liveness.Violation violation =
        requireNonNull(new Liveness(program, rest.graph, lazyReads, memory).find(properties));
    List<Move> before = new Tracer(program, shortest.store, lazyReads).movesAlong(path);
    return new Tracer(program, rest.graph.store, lazyReads).toLoop(before, rest.graph, violation);
  }
}
