package dev.podrace.explorer.internal.trace;

import dev.podrace.explorer.internal.liveness.FairTour;
import dev.podrace.explorer.internal.liveness.Liveness;
import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Move;
import dev.podrace.explorer.internal.replay.Position;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.ReadChain;
import dev.podrace.explorer.internal.replay.Run;
import dev.podrace.explorer.internal.replay.Stepper;
import dev.podrace.explorer.internal.search.Expander;
import dev.podrace.explorer.internal.search.StateGraph;
import dev.podrace.explorer.internal.state.BitLayout;
import dev.podrace.explorer.internal.state.StateStore;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns a path of stored states into a run of single calls. */
public final class Tracer {
  /**
   * A run that breaks a rule. For a liveness rule, the moves from {@code loopStart} on repeat for
   * ever.
   */
  public record Finding(String rule, List<Move> moves, OptionalInt loopStart) {}

  private final Program program;
  private final StateStore store;
  private final Expander expander;
  private final Stepper stepper;

  public Tracer(Program program, StateStore store, boolean lazyReads) {
    this.program = program;
    this.store = store;
    this.expander = new Expander(program, store, lazyReads);
    this.stepper = new Stepper(program);
  }

  public Finding toEndOf(List<Integer> path, String rule) {
    boolean deadlock = rule.equals(Program.NO_DEADLOCK);
    Run run = play(withoutIdleReads(movesAlong(path), !deadlock));
    if (deadlock) {
      program.fairActors().forEach(actor -> runToRest(actor, run));
    }
    return new Finding(rule, run.moves(), OptionalInt.empty());
  }

  public List<Move> along(List<Integer> path) {
    return withoutIdleReads(movesAlong(path), true);
  }

  /** The moves {@code before} lead to the graph's first state. */
  public Finding toLoop(List<Move> before, StateGraph graph, Liveness.Violation violation) {
    List<Move> moves = new ArrayList<>(before);
    moves.addAll(movesAlong(pathTo(graph, violation.state())));
    Run run = play(withoutIdleReads(moves, false));
    FairTour tour = new FairTour(program, graph, expander, violation);
    BitSet moving = new BitSet();
    tour.legs.forEach(leg -> moving.or(leg.moved()));
    // Actors that only read may need a round to reach the place that they then keep returning to.
    Map<StateVector, Integer> roundStarts = new HashMap<>();
    while (true) {
      Integer loopStart = roundStarts.putIfAbsent(run.vector.copy(), run.moves().size());
      if (loopStart != null) {
        String rule = violation.property().rule();
        return new Finding(rule, run.moves(), OptionalInt.of(loopStart));
      }
      BitSet served = (BitSet) moving.clone();
      serve(tour, violation.state(), served, run);
      for (FairTour.Leg leg : tour.legs) {
        leg.moves().forEach(run::take);
        serve(tour, leg.to(), served, run);
      }
    }
  }

  private void serve(FairTour tour, int state, BitSet served, Run run) {
    for (Agent actor : program.fairActors()) {
      if (!served.get(actor.id) && tour.isAtRest(actor, state)) {
        served.set(actor.id);
        runToRest(actor, run);
      }
    }
  }

  private void runToRest(Agent actor, Run run) {
    ReadChain chain = ReadChain.follow(stepper, actor, run.vector);
    for (int i = 0; i < chain.length; i++) {
      do {
        run.take(new Move(actor, null));
      } while (actor.isInsideAtomicRun(run.vector));
    }
  }

  private Run play(List<Move> moves) {
    Run run = new Run(program);
    moves.forEach(run::take);
    return run;
  }

  /** Returns the states on a shortest path from the first state to this one. */
  public List<Integer> pathTo(StateGraph graph, int state) {
    List<Integer> path = new ArrayList<>(List.of(state));
    for (int at = state; at > 0; ) {
      int parent = graph.firstPossibleParent(at);
      while (!leadsTo(parent, at)) {
        parent++;
      }
      at = parent;
      path.add(at);
    }
    Collections.reverse(path);
    return path;
  }

  private boolean leadsTo(int state, int target) {
    boolean[] found = {false};
    try {
      expander.expand(state, (next, label) -> found[0] |= store.matches(target, next, 0));
    } catch (BitLayout.Overflow e) {
      store.widen(); // The search ended at this state, so it is no parent.
    }
    return found[0];
  }

  public List<Move> movesAlong(List<Integer> path) {
    List<Move> moves = new ArrayList<>();
    for (int i = 1; i < path.size(); i++) {
      int target = path.get(i);
      List<List<Move>> ways = new ArrayList<>();
      expander.expand(
          path.get(i - 1),
          (successor, label) -> {
            if (store.matches(target, successor, 0)) {
              ways.add(expander.currentMove());
            }
          });
      moves.addAll(Collections.min(ways, Comparator.comparingInt(List::size)));
    }
    return moves;
  }

  /**
   * Drops whole runs that only read and leave their actor due to run again and, if the positions at
   * the end do not matter, whatever an actor read after its last write.
   */
  private List<Move> withoutIdleReads(List<Move> moves, boolean dropTrailing) {
    Run run = new Run(program);
    Map<Agent, BitSet> sinceWrite = new HashMap<>();
    Map<Agent, BitSet> currentRun = new HashMap<>();
    Set<Agent> writing = new HashSet<>();
    // Settling may have left an actor in mid-run, and the rest of that run is no round trip.
    Set<Agent> begun = new HashSet<>();
    BitSet dropped = new BitSet();
    for (int i = 0; i < moves.size(); i++) {
      Agent actor = moves.get(i).actor();
      BitSet reads = sinceWrite.computeIfAbsent(actor, unused -> new BitSet());
      BitSet steps = currentRun.computeIfAbsent(actor, unused -> new BitSet());
      if (Position.isBetweenRuns(run.vector.get(actor.slot))) {
        steps.clear();
        writing.remove(actor);
        begun.add(actor);
      }
      steps.set(i);
      if (run.take(moves.get(i)).writes()) {
        writing.add(actor);
        reads.clear();
      } else if (!actor.atomic || !writing.contains(actor)) {
        reads.set(i);
      }
      int again = actor.periodic ? Position.IDLE : Position.WOKEN;
      if (begun.contains(actor)
          && !writing.contains(actor)
          && run.vector.get(actor.slot) == again) {
        dropped.or(steps);
      }
    }
    if (dropTrailing) {
      sinceWrite.values().forEach(dropped::or);
    }
    return IntStream.range(0, moves.size())
        .filter(i -> !dropped.get(i))
        .mapToObj(moves::get)
        .toList();
  }
}
