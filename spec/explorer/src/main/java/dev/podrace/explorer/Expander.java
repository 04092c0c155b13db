package dev.podrace.explorer;

import static dev.podrace.explorer.Recall.high;
import static dev.podrace.explorer.Recall.low;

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

  /** The slots in which the successor at hand may differ from its state, modulo 64. */
  long touched;

  /** The index of the fair actor that writes to make the successor at hand, if one does. */
  int mover;

  private final Model model;
  private final boolean lazyReads;
  private final Stepper stepper;
  private final Recall recall = new Recall();
  private final Splits splits;
  private final Fault[] faults;
  private final int[] slotOf;
  private final long everyActor;
  private final Turns plain;

  /** Failures come after the plain steps, so that a counterexample has none it can do without. */
  private final Turns[] disturbing;

  private int[] from = {};
  private int[] after = {};

  // The move being made, kept so that it can be spelt out for a counterexample.
  private final int[] splitActors;
  private final int[] splitAnswers;
  private final int[] branch;
  private int splitCount;
  private long cutOff;
  private int group;
  private int write;
  private @Nullable Turn speltOut;

  Expander(Model model, boolean lazyReads) {
    this.model = model;
    this.lazyReads = lazyReads;
    this.stepper = new Stepper(model);
    this.splits = new Splits(stepper, recall);
    this.faults = model.faults.toArray(Fault[]::new);
    this.slotOf = model.fairActors.stream().mapToInt(actor -> actor.slot).toArray();
    this.everyActor = model.fairActors.stream().mapToLong(actor -> actor.bit).sum();
    this.plain = turns(model.fairActors, Turn.Kind.PLAIN);
    List<Turns> groups = new ArrayList<>(List.of(turns(model.fairActors, Turn.Kind.FAILING)));
    List<Actor> disturbances = model.disturbances;
    for (int i = 0; i < disturbances.size(); i += Long.SIZE) {
      int end = Math.min(disturbances.size(), i + Long.SIZE);
      groups.add(turns(disturbances.subList(i, end), Turn.Kind.DISTURBANCE));
    }
    this.disturbing = groups.toArray(Turns[]::new);
    this.splitActors = new int[slotOf.length];
    this.splitAnswers = new int[slotOf.length];
    this.branch = new int[slotOf.length];
  }

  /** Hands over every successor, always in the same order. Returns the fair actors at rest. */
  long expand(int[] vector, Sink sink) {
    return expand(vector, from.length == 0 ? -1 : Stepper.difference(from, vector), sink);
  }

  /** Like the above, given the slots that differ from the state expanded last, modulo 64. */
  long expand(int[] vector, long changed, Sink sink) {
    moveTo(vector, changed);
    plain.refresh(from);
    group = -1;
    makeWrites(plain, sink);
    if (from[model.budget.slot] < model.budget.times) {
      for (group = mayStrike() ? 0 : 1; group < disturbing.length; group++) {
        disturbing[group].refresh(from);
        makeWrites(disturbing[group], sink);
      }
    }
    return everyActor & ~plain.writing;
  }

  /** Says whether the state just expanded is a deadlock. */
  boolean isDeadlocked() {
    if (plain.blocked == 0 || lazyReads) {
      return plain.blocked != 0 && plain.writing == 0;
    }
    return model.fairActors.stream()
        .allMatch(actor -> ReadChain.follow(stepper, actor, from).isAtRest());
  }

  /** Spells out the move that leads to the successor that the sink is being handed. */
  List<Move> currentMove() {
    List<Move> moves = new ArrayList<>();
    for (long rest = cutOff; rest != 0; rest &= rest - 1) {
      addReads(splits.chain(plain.chain(Long.numberOfTrailingZeros(rest))), 1, moves);
    }
    for (int i = 0; i < splitCount; i++) {
      int reads = high(recall.rows[splitAnswers[i] + branch[i]]);
      addReads(splits.chain(plain.chain(splitActors[i])), reads, moves);
    }
    if (speltOut == null) {
      speltOut = (group < 0 ? plain : disturbing[group]).workOut(mover, from);
    }
    ReadChain chain = speltOut.chain;
    Turn.Write made = speltOut.writes.get(write);
    addReads(chain, made.reads(), moves);
    made.calls().forEach(fault -> moves.add(new Move(chain.actor, fault)));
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

  private Turns turns(List<Actor> actors, Turn.Kind kind) {
    return new Turns(model, actors, kind, lazyReads, stepper, recall, splits);
  }

  private void moveTo(int[] vector, long changed) {
    if (from.length == 0) {
      from = new int[vector.length];
      after = new int[vector.length];
    }
    System.arraycopy(vector, 0, from, 0, vector.length);
    long stale = changed;
    if (recall.length() > Recall.CAPACITY) {
      recall.forget();
      splits.forget();
      stale = -1;
    }
    plain.noteChange(stale);
    for (Turns turns : disturbing) {
      turns.noteChange(stale);
    }
  }

  private boolean mayStrike() {
    for (Fault fault : faults) {
      if (fault.canStrike(from, stepper.reads)) {
        return true;
      }
    }
    return false;
  }

  private void makeWrites(Turns turns, Sink sink) {
    for (long rest = turns.writing; rest != 0; rest &= rest - 1) {
      mover = Long.numberOfTrailingZeros(rest);
      if (speltOut != null) {
        speltOut = null;
      }
      long moverBit = turns.actors[mover].bit;
      int count = turns.writeCount(mover);
      int at = turns.firstWrite(mover);
      for (write = 0; write < count; write++) {
        at = makeWrite(at, moverBit, sink);
      }
    }
  }

  /** Returns the place of the next write. */
  private int makeWrite(int at, long moverBit, Sink sink) {
    long[] rows = recall.rows;
    int end = at + high(rows[at + Turns.LENGTH_AND_DISTURBED]);
    boolean disturbed = low(rows[at + Turns.LENGTH_AND_DISTURBED]) != 0;
    long changed = rows[at + Turns.CHANGED];
    long restarted = rows[at + Turns.RESTARTED];
    long woken = rows[at + Turns.WOKEN] & ~restarted;
    System.arraycopy(from, 0, after, 0, from.length);
    for (int i = at + Turns.FIRST_VALUE; i < end; i++) {
      after[high(rows[i])] = low(rows[i]);
    }
    touched = changed;
    for (long rest = woken; rest != 0; rest &= rest - 1) {
      int slot = slotOf[Long.numberOfTrailingZeros(rest)];
      after[slot] |= Position.WOKEN;
      touched |= 1L << slot;
    }
    long readers = plain.goingSomewhere & ~moverBit;
    // Every position of a restarted actor leads to the same state, but fairness must see that it
    // could have taken a step first.
    cutOff = disturbed ? 0 : readers & restarted & plain.writing;
    splitCount = 0;
    for (long rest = readers & ~restarted; rest != 0; rest &= rest - 1) {
      int actor = Long.numberOfTrailingZeros(rest);
      int wakeUp = (int) (woken >>> actor) & Position.WOKEN;
      if (wakeUp != 0 || (plain.readByChain(actor) & changed) != 0) {
        split(actor, wakeUp);
      }
    }
    emit(moverBit | cutOff, disturbed, sink);
    return end;
  }

  private void split(int actor, int wakeUp) {
    int answer = splits.branches(plain.chain(actor), after, wakeUp);
    if (recall.rows[answer] != 0) {
      splitActors[splitCount] = actor;
      splitAnswers[splitCount] = answer;
      branch[splitCount++] = 1;
      touched |= 1L << slotOf[actor];
    }
  }

  /** Branches on which of the other actors' postponed reads came before this write. */
  private void emit(long movedAnyway, boolean disturbed, Sink sink) {
    long[] rows = recall.rows;
    int turning;
    do {
      long moved = movedAnyway;
      for (int i = 0; i < splitCount; i++) {
        long chosen = rows[splitAnswers[i] + branch[i]];
        after[slotOf[splitActors[i]]] = low(chosen);
        moved |= high(chosen) == 0 ? 0 : 1L << splitActors[i];
      }
      sink.accept(after, moved, disturbed);
      // Counts like an odometer.
      turning = splitCount - 1;
      while (turning >= 0 && branch[turning]++ == rows[splitAnswers[turning]]) {
        branch[turning--] = 1;
      }
    } while (turning >= 0);
  }
}
