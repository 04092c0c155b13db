package dev.podrace.explorer;

import static dev.podrace.explorer.Recall.high;
import static dev.podrace.explorer.Recall.low;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the successors of a state. Each thread has its own. */
final class Expander {
  interface Sink {
    /**
     * Takes one successor, packed. The array is reused.
     *
     * @param moved the fair actors that took a step
     * @param disturbed whether the budget was drawn on, so that no cycle has this edge
     */
    void accept(long[] successor, long moved, boolean disturbed);
  }

  /** The state at hand. */
  final int[] from;

  /** The index of the fair actor that writes to make the successor at hand, if one does. */
  int mover;

  private final Model model;
  private final StateStore store;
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

  private final int[] after;
  private long[] packed = {};
  private long[] written = {};
  private long[] successor = {};

  /** The slots that have changed since a state was last expanded, modulo 64. */
  private long changed;

  // The move being made, kept so that it can be spelt out for a counterexample.
  private final int[] splitActors;
  private final int[] splitAnswers;
  private final int[] branch;
  private int splitCount;
  private long cutOff;
  private int group;
  private int write;
  private @Nullable Turn speltOut;

  Expander(Model model, StateStore store, boolean lazyReads) {
    this.store = store;
    this.from = new int[store.slots()];
    this.after = new int[store.slots()];
    this.model = model;
    this.lazyReads = lazyReads;
    this.stepper = new Stepper(model);
    this.splits = new Splits(stepper, recall, store);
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

  /** Takes up a stored state. Returns the slots in which it differs from the last, modulo 64. */
  long moveTo(int state) {
    prepare();
    long different = store.moveTo(state, packed, from);
    changed |= different;
    return different;
  }

  /** Takes up a state that need not be stored. */
  void moveTo(long[] state) {
    prepare();
    for (int i = 0; i < packed.length; i++) {
      changed |= store.layout.unpack(i, packed[i] ^ state[i], from);
      packed[i] = state[i];
    }
  }

  long expand(int state, Sink sink) {
    moveTo(state);
    return expand(sink);
  }

  /**
   * Hands over every successor of the state at hand, always in the same order. Returns the fair
   * actors at rest.
   *
   * @throws BitLayout.Overflow if the store must be widened first
   */
  long expand(Sink sink) {
    plain.noteChange(changed);
    for (Turns turns : disturbing) {
      turns.noteChange(changed);
    }
    changed = 0;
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
    return ReadChain.areAllAtRest(stepper, model, from);
  }

  /** Spells out the move that leads to the successor that the sink is being handed. */
  List<Move> currentMove() {
    List<Move> moves = new ArrayList<>();
    for (long rest = cutOff; rest != 0; rest &= rest - 1) {
      addReads(splits.chain(plain.chain(Long.numberOfTrailingZeros(rest))), 1, moves);
    }
    for (int i = 0; i < splitCount; i++) {
      int reads = (int) recall.rows[branchAt(i)];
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
    return new Turns(model, store, actors, kind, lazyReads, stepper, recall, splits);
  }

  /** Answers hold packed states, so they are forgotten too when the store has been widened. */
  private void prepare() {
    if (packed.length != store.words() || recall.length() > Recall.CAPACITY) {
      packed = Arrays.copyOf(packed, store.words());
      written = new long[packed.length];
      successor = new long[packed.length];
      recall.forget();
      splits.forget();
      changed = -1;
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
    long woken = rows[at + Turns.WOKEN];
    long restarted = rows[at + Turns.RESTARTED];
    store.flip(packed, rows, at + Turns.FLIPS, written);
    for (long rest = woken; rest != 0; rest &= rest - 1) {
      int slot = slotOf[Long.numberOfTrailingZeros(rest)];
      store.layout.pack(slot, ~from[slot] & Position.WOKEN, written, 0, written.length);
    }
    long readers = plain.goingSomewhere & ~moverBit;
    long affected = readers & woken;
    for (long rest = readers; rest != 0; rest &= rest - 1) {
      long read = plain.readByChain(Long.numberOfTrailingZeros(rest)) & rows[at + Turns.CHANGED];
      affected |= Long.lowestOneBit(rest) & ((read | -read) >> 63);
    }
    cutOff = 0;
    splitCount = 0;
    if ((affected | restarted) != 0) {
      System.arraycopy(from, 0, after, 0, from.length);
      for (int i = at + Turns.FLIPS + written.length; i < end; i++) {
        after[high(rows[i])] = low(rows[i]);
      }
      restart(restarted);
      // Every position of a restarted actor leads to the same state, but fairness must see that it
      // could have taken a step first.
      cutOff = disturbed ? 0 : readers & restarted & plain.writing;
      split(affected & ~restarted, woken);
    }
    if (splitCount == 0) {
      sink.accept(written, moverBit | cutOff, disturbed);
    } else {
      branchOut(moverBit | cutOff, disturbed, sink);
    }
    return end;
  }

  private void restart(long actors) {
    for (long rest = actors; rest != 0; rest &= rest - 1) {
      int slot = slotOf[Long.numberOfTrailingZeros(rest)];
      store.layout.pack(slot, from[slot] ^ after[slot], written, 0, written.length);
    }
  }

  private void split(long actors, long woken) {
    for (long rest = actors; rest != 0; rest &= rest - 1) {
      int actor = Long.numberOfTrailingZeros(rest);
      int wakeUp = (int) (woken >>> actor) & Position.WOKEN;
      int answer = splits.branches(plain.chain(actor), after, wakeUp);
      if (recall.rows[answer] != 0) {
        splitActors[splitCount] = actor;
        splitAnswers[splitCount] = answer;
        branch[splitCount++] = 0;
      }
    }
  }

  /** Branches on which of the other actors' postponed reads came before this write. */
  private void branchOut(long movedAnyway, boolean disturbed, Sink sink) {
    long[] rows = recall.rows;
    int turning;
    do {
      long moved = movedAnyway;
      store.copy(written, 0, successor, 0);
      for (int i = 0; i < splitCount; i++) {
        int at = branchAt(i);
        store.flip(successor, rows, at + 1, successor);
        moved |= (-rows[at] >>> 63) << splitActors[i];
      }
      sink.accept(successor, moved, disturbed);
      // Counts like an odometer.
      turning = splitCount - 1;
      while (turning >= 0 && ++branch[turning] == rows[splitAnswers[turning]]) {
        branch[turning--] = 0;
      }
    } while (turning >= 0);
  }

  private int branchAt(int split) {
    return splitAnswers[split] + 1 + branch[split] * (1 + packed.length);
  }
}
