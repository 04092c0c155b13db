package dev.podrace.explorer;

import dev.podrace.explorer.internal.Pursuit;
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

/** Pursues a goal by expanding the states that have come furthest first. */
final class FurthestFirst implements Pursuit {
  private record Visit(int progress, List<String> disturbances) {}

  private final Model model;
  private final Memo progress;
  private final int goal;
  private final Bounds bounds;
  private final Expander expander;
  private final StateStore store;
  private final List<Visit> visits = new ArrayList<>();

  /** The states that are still to be expanded, by their progress. */
  private final TreeMap<Integer, Deque<Integer>> open = new TreeMap<>();

  private Visit best;

  FurthestFirst(Model model, ToIntFunction<State> progress, int goal, Bounds bounds) {
    if (model.budget.times == 0) {
      throw new ModelException("a pursuit needs a model with a budget");
    }
    int[] initial = model.initialVector();
    initial[model.budget.slot] = model.budget.times;
    this.model = model;
    this.progress = new Memo(model, "the measure of progress", progress);
    this.goal = goal;
    this.bounds = bounds;
    this.store = new StateStore(initial, 1);
    this.expander = new Expander(model, store, true);
    this.best = new Visit(this.progress.valueIn(initial), List.of());
    enqueue(best);
  }

  @Override
  public Outcome run(Predicate<String> lastResort) {
    return Watchdog.run(model, () -> runRounds(lastResort));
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

  @Override
  public <T> List<T> atFurthest(Function<State, T> view) {
    Set<T> values = new LinkedHashSet<>();
    Memo collect =
        new Memo(
            model,
            "the view",
            state -> {
              values.add(view.apply(state));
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
    int[] vector = store.vectorOf(state);
    vector[model.budget.slot]--;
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
  private void expand(int[] vector, Expander.Sink sink) {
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
        .orElseGet(() -> currentMover().name());
  }

  private Actor currentMover() {
    List<Move> moves = expander.currentMove();
    return moves.get(moves.size() - 1).actor();
  }

  private void offer(long[] packed, List<String> disturbances) {
    int state = store.add(packed);
    if (state == visits.size()) {
      int[] vector = store.vectorOf(state);
      if (vector[model.crashedSlot] != 0) {
        throw new ModelException(
            "an exception escapes actor '" + currentMover().name() + "'; a search shows the run");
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
