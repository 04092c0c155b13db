package dev.podrace.explorer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the successors of a state. Each thread has its own. */
final class Expander {
  interface Sink {
    /**
     * Takes one successor. The array is reused.
     *
     * @param moved the fair actors that took a step
     * @param disturbed whether the budget was drawn on, so that no cycle has this edge
     */
    void accept(int[] successor, long moved, boolean disturbed);
  }

  private final boolean lazyReads;
  private final Stepper stepper;
  private final ReadChain[] chains;
  private final Actor[] disturbances;
  private final Allowance budget;
  private final List<int[]> scratch = new ArrayList<>();

  // The move being made, kept so that it can be spelt out for a counterexample.
  private final ReadChain[] splitChains;
  private final int[] readsFirst;
  private final List<@Nullable Fault> calls = new ArrayList<>();
  private int splitCount;
  private @Nullable Actor mover;
  private int moverReads;

  private int[] from = {};
  private Sink sink = (successor, moved, disturbed) -> {};
  private boolean mayStrike;

  Expander(Model model, boolean lazyReads) {
    this.lazyReads = lazyReads;
    this.stepper = new Stepper(model);
    this.chains =
        model.fairActors.stream().map(a -> new ReadChain(a, stepper)).toArray(ReadChain[]::new);
    this.disturbances = model.disturbances.toArray(Actor[]::new);
    this.budget = model.budget;
    this.splitChains = new ReadChain[chains.length];
    this.readsFirst = new int[chains.length];
  }

  /** Hands over every successor, always in the same order. Returns the fair actors at rest. */
  long expand(int[] vector, Sink sink) {
    // States that are expanded one after the other are mostly alike, and so are their chains.
    long changed = from.length == 0 ? -1 : Stepper.difference(from, vector);
    this.from = from.length == 0 ? new int[vector.length] : from;
    System.arraycopy(vector, 0, from, 0, vector.length);
    this.sink = sink;
    long atRest = 0;
    for (ReadChain chain : chains) {
      if (lazyReads) {
        chain.follow(vector, changed);
      } else {
        chain.stay(vector);
      }
      atRest |= chain.isAtRest() ? chain.actor.bit : 0;
    }
    // Failures come after the plain steps, so that a counterexample has none that it can do
    // without.
    mayStrike = false;
    for (ReadChain chain : chains) {
      if (chain.end == Stepper.WRITES) {
        begin(chain.actor, chain.length, chain.positions[chain.length], true);
      }
    }
    mayStrike = vector[budget.slot] < budget.times;
    for (int i = 0; mayStrike && i < chains.length; i++) {
      ReadChain chain = chains[i];
      for (int reads = 0; reads <= chain.length; reads++) {
        if (mayFail(chain.actor, chain.positions[reads])) {
          begin(chain.actor, reads, chain.positions[reads], false);
        }
      }
    }
    for (int i = 0; mayStrike && i < disturbances.length; i++) {
      Actor disturbance = disturbances[i];
      if (requireNonNull(disturbance.cost).isAffordable(vector)
          && stepper.peek(disturbance, Position.IDLE, vector) == Stepper.WRITES) {
        begin(disturbance, 0, Position.IDLE, true);
      }
    }
    return atRest;
  }

  /** Says whether the state just expanded is a deadlock. */
  boolean isDeadlocked() {
    boolean waits = false;
    for (ReadChain chain : chains) {
      waits |= chain.end == Stepper.BLOCKED;
    }
    for (int i = 0; waits && i < chains.length; i++) {
      chains[i].follow(from);
      waits = chains[i].isAtRest();
    }
    return waits;
  }

  /** Spells out the move that leads to the successor that the sink is being handed. */
  List<Move> currentMove() {
    List<Move> moves = new ArrayList<>();
    for (int i = 0; i < splitCount; i++) {
      addReads(splitChains[i], readsFirst[i], moves);
    }
    Actor actor = requireNonNull(mover);
    if (actor.bit != 0) {
      addReads(chains[Long.numberOfTrailingZeros(actor.bit)], moverReads, moves);
    }
    calls.forEach(fault -> moves.add(new Move(actor, fault)));
    return moves;
  }

  private void addReads(ReadChain chain, int reads, List<Move> moves) {
    for (int i = 0; i < reads; i++) {
      int position = chain.positions[i];
      do {
        moves.add(new Move(chain.actor, null));
        position = stepper.peekCall(chain.actor, position, from);
      } while (chain.actor.atomic && !Position.isBetweenRuns(position));
    }
  }

  private static boolean mayFail(Actor actor, int position) {
    Node node = Stepper.nextNode(actor, position);
    return actor.atomic
        ? node != null || position == Position.WOKEN
        : node != null && node.faults.length > 0;
  }

  private void begin(Actor actor, int reads, int position, boolean alsoWithoutFault) {
    mover = actor;
    moverReads = reads;
    calls.clear();
    stepper.woken = 0;
    stepper.restarted = 0;
    int[] vector = copy(from, 0);
    vector[actor.slot] = position;
    if (actor.cost != null) {
      actor.cost.charge(vector);
    }
    run(actor, vector, 0, alsoWithoutFault);
  }

  /** Takes the actor's step, or the rest of its atomic run, once for each way that it can fail. */
  private void run(Actor actor, int[] vector, int depth, boolean wanted) {
    do {
      Node node = mayStrike ? Stepper.nextNode(actor, vector[actor.slot]) : null;
      if (node != null) {
        for (Fault fault : node.faults) {
          if (Stepper.canStrike(fault, vector)) {
            strike(actor, fault, copy(vector, depth + 1), depth + 1);
          }
        }
      }
      if (!stepper.take(actor, vector, null)) {
        // A disturbance or a fault need not happen, but a fair actor was counted on to write.
        if (wanted && depth == 0 && actor.bit != 0) {
          throw Stepper.waitsAfterWriting(actor);
        }
        return;
      }
      calls.add(null);
      Stepper.requireEnding(actor, calls.size());
    } while (isInsideAtomicRun(actor, vector));
    if (wanted) {
      finish(actor, vector);
    }
  }

  private void strike(Actor actor, Fault fault, int[] vector, int depth) {
    int callsBefore = calls.size();
    long woken = stepper.woken;
    long restarted = stepper.restarted;
    if (stepper.take(actor, vector, fault)) {
      calls.add(fault);
      if (isInsideAtomicRun(actor, vector)) {
        run(actor, vector, depth, true);
      } else {
        finish(actor, vector);
      }
    }
    calls.subList(callsBefore, calls.size()).clear();
    stepper.woken = woken;
    stepper.restarted = restarted;
  }

  private static boolean isInsideAtomicRun(Actor actor, int[] vector) {
    return actor.atomic && !Position.isBetweenRuns(vector[actor.slot]);
  }

  /** Branches on which of the other actors' postponed reads came before this write. */
  private void finish(Actor actor, int[] after) {
    splitCount = 0;
    if (lazyReads) {
      long changed = Stepper.difference(from, after);
      for (ReadChain chain : chains) {
        if (chain.actor == actor) {
          continue;
        }
        if (isRestarted(chain)
            ? !isDisturbed(after) && chain.cutOff()
            : chain.split(after, changed, wakeUpOf(chain))) {
          splitChains[splitCount++] = chain;
        }
      }
    }
    emit(after, 0, actor.bit);
  }

  private void emit(int[] after, int split, long moved) {
    if (split == splitCount) {
      sink.accept(after, moved, isDisturbed(after));
      return;
    }
    ReadChain chain = splitChains[split];
    for (int i = 0; i < chain.branchCount; i++) {
      int reads = chain.branches[i];
      readsFirst[split] = reads;
      if (!isRestarted(chain)) {
        after[chain.actor.slot] = chain.positions[reads] | wakeUpOf(chain);
      }
      emit(after, split + 1, reads == 0 ? moved : moved | chain.actor.bit);
    }
  }

  private boolean isDisturbed(int[] after) {
    return after[budget.slot] != from[budget.slot];
  }

  private boolean isRestarted(ReadChain chain) {
    return (stepper.restarted & chain.actor.bit) != 0;
  }

  private int wakeUpOf(ReadChain chain) {
    return (stepper.woken & chain.actor.bit) == 0 ? 0 : Position.WOKEN;
  }

  private int[] copy(int[] vector, int depth) {
    if (depth == scratch.size()) {
      scratch.add(new int[vector.length]);
    }
    int[] copy = scratch.get(depth);
    System.arraycopy(vector, 0, copy, 0, vector.length);
    return copy;
  }
}
