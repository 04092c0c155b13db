package dev.podrace.explorer.internal;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.State;
import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Memo;
import dev.podrace.explorer.internal.replay.Move;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Watchdog;
import dev.podrace.explorer.internal.search.Expander;
import dev.podrace.explorer.internal.search.StateGraph;
import dev.podrace.explorer.internal.state.BitLayout;
import dev.podrace.explorer.internal.state.StateStore;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Looks for one run that brings a measure of progress to a goal, with few disturbances. It checks
 * no rule. A search asks what every run does; this asks whether any run does something.
 *
 * <p>It goes in rounds. The first has no disturbance, and each further one allows one more, near
 * where the last got stuck. A round takes the states that have come furthest first, and unless it
 * arrives it is exhaustive. The model needs a budget, whose size does not matter, and no
 * allowances.
 */
public final class Pursuit {
  /** How a pursuit ended. */
  public enum End {
    ARRIVED,
    /** No run within the bounds comes further. */
    STUCK,
    OUT_OF_STATES
  }

  /**
   * What a pursuit found.
   *
   * @param disturbances the names of those, faults included, on the first run that came furthest
   */
  public record Outcome(End end, int furthest, List<String> disturbances, int states) {}

  /**
   * What limits a pursuit.
   *
   * @param hindsight how far behind the furthest progress a disturbance may happen
   * @param patience how many rounds in a row may come no further
   */
  public record Bounds(int hindsight, int patience, long maxStates) {}

  private record Visit(int progress, List<String> disturbances) {}

  private final Program program;
  private final Memo progress;
  private final int goal;
  private final Bounds bounds;
  private final Expander expander;
  private final StateStore store;
  private final List<Visit> visits = new ArrayList<>();

  /** The states that are still to be expanded, by their progress. */
  private final TreeMap<Integer, Deque<Integer>> open = new TreeMap<>();

  private Visit best;

  private Pursuit(Program program, ToIntFunction<State> progress, int goal, Bounds bounds) {
    if (program.budget == 0) {
      throw program.unfit("a pursuit needs a model with a budget");
    }
    StateVector initial = program.initialVector();
    initial.set(Program.SPENT, program.budget);
    this.program = program;
    this.progress =
        new Memo(
            program, "the measure of progress", state -> progress.applyAsInt(Model.stateOf(state)));
    this.goal = goal;
    this.bounds = bounds;
    this.store = new StateStore(initial, 1);
    this.expander = new Expander(program, store, true);
    this.best = new Visit(this.progress.valueIn(initial), List.of());
    enqueue(best);
  }

  /** Prepares a pursuit. Progress must never fall along a run. */
  public static Pursuit of(Model model, ToIntFunction<State> progress, int goal, Bounds bounds) {
    return Watchdog.run(
        model.program(), () -> new Pursuit(model.program(), progress, goal, bounds));
  }

  /**
   * Runs the pursuit, once. In each round a {@code lastResort} is tried only if no other will do.
   */
  public Outcome run(Predicate<String> lastResort) {
    return Watchdog.run(program, () -> runRounds(lastResort));
  }

  private Outcome runRounds(Predicate<String> lastResort) {
    drain();
    int roundStart = 0;
    for (int stalls = 0; stalls < bounds.patience() && isOn() && roundStart < visits.size(); ) {
      int stuckAt = best.progress();
      int roundEnd = visits.size();
      for (Predicate<String> allowed : List.of(lastResort.negate(), lastResort)) {
        for (int state = roundStart; state < roundEnd && isOn(); state++) {
          if (visits.get(state).progress() >= stuckAt - bounds.hindsight()) {
            disturb(state, allowed);
          }
        }
        drain();
      }
      roundStart = roundEnd;
      stalls = best.progress() > stuckAt ? 0 : stalls + 1;
    }
    End end = best.progress() >= goal ? End.ARRIVED : isOn() ? End.STUCK : End.OUT_OF_STATES;
    return new Outcome(end, best.progress(), best.disturbances(), visits.size());
  }

  /** Returns the distinct values in the states that came furthest, the least disturbed first. */
  public <T> List<T> atFurthest(Function<State, T> view) {
    Set<T> values = new LinkedHashSet<>();
    Memo collect =
        new Memo(
            program,
            "the view",
            state -> {
              values.add(view.apply(Model.stateOf(state)));
              return 0;
            });
    for (int state = 0; state < visits.size(); state++) {
      if (visits.get(state).progress() == best.progress()) {
        collect.valueIn(store.vectorOf(state));
      }
    }
    return List.copyOf(values);
  }

  private boolean isOn() {
    return best.progress() < goal && visits.size() <= bounds.maxStates();
  }

  private void drain() {
    while (!open.isEmpty() && isOn()) {
      Deque<Integer> furthest = open.lastEntry().getValue();
      int state = furthest.removeLast();
      if (furthest.isEmpty()) {
        open.pollLastEntry();
      }
      List<String> disturbances = visits.get(state).disturbances();
      expand(store.vectorOf(state), (next, label) -> offer(next, disturbances));
    }
  }

  /** Stored states have spent their budget, so that one is the same however it was come by. */
  private void disturb(int state, Predicate<String> allowed) {
    StateVector vector = store.vectorOf(state);
    vector.set(Program.SPENT, program.budget - 1);
    List<String> earlier = visits.get(state).disturbances();
    expand(
        vector,
        (next, label) -> {
          if (label == StateGraph.DISTURBED && allowed.test(currentDisturbance())) {
            offer(next, Stream.concat(earlier.stream(), Stream.of(currentDisturbance())).toList());
          }
        });
  }

  /** Offering a state twice does no harm, so an expansion that overflows can start again. */
  private void expand(StateVector vector, Expander.Sink sink) {
    while (true) {
      try {
        expander.moveTo(store.pack(vector));
        expander.expand(sink);
        return;
      } catch (BitLayout.Overflow e) {
        store.widen();
      }
    }
  }

  private String currentDisturbance() {
    return expander.currentMove().stream()
        .map(Move::fault)
        .filter(Objects::nonNull)
        .map(fault -> fault.name)
        .findFirst()
        .orElseGet(() -> currentMover().name);
  }

  private Agent currentMover() {
    List<Move> moves = expander.currentMove();
    return moves.get(moves.size() - 1).actor();
  }

  private void offer(long[] packed, List<String> disturbances) {
    int state = store.add(packed);
    if (state == visits.size()) {
      StateVector vector = store.vectorOf(state);
      if (vector.get(Program.CRASHED) != 0) {
        throw program.unfit(
            "an exception escapes actor '" + currentMover().name + "'; a search shows the run");
      }
      enqueue(new Visit(progress.valueIn(vector), disturbances));
    }
  }

  private void enqueue(Visit visit) {
    open.computeIfAbsent(visit.progress(), any -> new ArrayDeque<>()).add(visits.size());
    visits.add(visit);
    best = visit.progress() > best.progress() ? visit : best;
  }
}
