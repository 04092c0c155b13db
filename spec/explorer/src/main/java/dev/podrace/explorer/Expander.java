package dev.podrace.explorer;

import static dev.podrace.explorer.Recall.high;
import static dev.podrace.explorer.Recall.low;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the successors of a state. Each thread has its own. */
final class Expander {
  interface Sink {
    /**
     * Takes one successor, packed, with its edge's {@linkplain StateGraph#label label}. The array
     * is reused.
     */
    void accept(long[] successor, int label);
  }

  /** The state at hand. */
  final int[] from;

  private final Model model;
  private final StateStore store;
  private final boolean lazyReads;
  private final Stepper stepper;
  private final Recall recall = new Recall();
  private final int capacity;
  private final Splits splits;
  private final Fault[] faults;
  private final int[] slotOf;

  /** For each slot, the index of the fair actor whose position it is, or -1. */
  private final int[] actorAt;

  private final Turns plain;

  /** Failures come after the plain steps, so that a counterexample has none it can do without. */
  private final Turns failing;

  private final Turns disturbing;

  private final int[] after;
  private long[] packed = {};
  private long[] written = {};
  private long[] successor = {};

  private final Footprint changed = new Footprint();

  /** The lowest rank among the actors that can write in the state at hand. */
  private int leadingRank;

  // The actors whose chains a write may split, and what those chains depend on.
  private final int[] readers;
  private final long[] readByChain;
  private int readerCount;

  // The move being made, kept so that it can be spelt out for a counterexample.
  private final int[] splitActors;
  private final int[] splitAnswers;
  private final int[] branch;
  private int splitCount;
  private final int[] cutOff;
  private int cutOffCount;
  private Turns moving;
  private int mover;
  private int write;
  private @Nullable Turn speltOut;

  /** Creates an expander for work that one thread does alone. */
  Expander(Model model, StateStore store, boolean lazyReads) {
    this(model, store, lazyReads, Memory.forThreads(1));
  }

  Expander(Model model, StateStore store, boolean lazyReads, Memory memory) {
    this.capacity = memory.recall();
    this.store = store;
    this.from = new int[store.slots()];
    this.after = new int[store.slots()];
    this.model = model;
    this.lazyReads = lazyReads;
    this.stepper = new Stepper(model);
    this.splits = new Splits(stepper, recall, store);
    this.faults = model.faults.toArray(Fault[]::new);
    this.slotOf = model.fairActors.stream().mapToInt(actor -> actor.slot).toArray();
    this.actorAt = new int[from.length];
    Arrays.fill(actorAt, -1);
    model.fairActors.forEach(actor -> actorAt[actor.slot] = actor.index);
    this.plain = turns(model.fairActors, Turn.Kind.PLAIN);
    this.failing = turns(model.fairActors, Turn.Kind.FAILING);
    this.disturbing = turns(model.disturbances, Turn.Kind.DISTURBANCE);
    this.moving = plain;
    this.readers = new int[slotOf.length];
    this.readByChain = new long[slotOf.length];
    this.cutOff = new int[slotOf.length];
    this.splitActors = new int[slotOf.length];
    this.splitAnswers = new int[slotOf.length];
    this.branch = new int[slotOf.length];
  }

  /**
   * Takes up a stored state. Returns the slots, but for positions, in which it differs from the
   * last, modulo 64.
   */
  long moveTo(int state) {
    prepare();
    store.get(state, written);
    return takeUp(written);
  }

  /** Takes up a state that need not be stored. */
  void moveTo(long[] state) {
    prepare();
    takeUp(state);
  }

  private long takeUp(long[] state) {
    changed.clear();
    for (int i = 0; i < packed.length; i++) {
      store.layout.unpack(i, packed[i] ^ state[i], from, changed);
      packed[i] = state[i];
    }
    long shared = 0;
    for (int i = 0; i < changed.size(); i++) {
      int actor = actorAt[changed.slot(i)];
      if (actor < 0) {
        shared |= 1L << changed.slot(i);
      } else {
        plain.noteMove(actor);
        failing.noteMove(actor);
      }
    }
    plain.noteChange(shared);
    failing.noteChange(shared);
    disturbing.noteChange(shared);
    return shared;
  }

  void expand(int state, Sink sink) {
    moveTo(state);
    expand(sink);
  }

  /**
   * Hands over every successor of the state at hand, always in the same order.
   *
   * @throws BitLayout.Overflow if the store must be widened first
   */
  void expand(Sink sink) {
    plain.refresh(from);
    listReaders();
    leadingRank = model.ranked ? lowestWritingRank() : 0;
    makeWrites(plain, sink);
    if (leadingRank >= 0 && from[model.budget.slot] < model.budget.times) {
      if (mayStrike()) {
        failing.refresh(from);
        makeWrites(failing, sink);
      }
      disturbing.refresh(from);
      makeWrites(disturbing, sink);
    }
  }

  /** Returns the fair actors that are not at rest in the state just expanded. */
  BitSet writers() {
    return BitSet.valueOf(plain.writing);
  }

  /** Says whether an actor must wait for one of a lower rank in the state just expanded. */
  boolean isHeldBack(Actor actor) {
    return actor.rank > leadingRank;
  }

  /** An atomic run that undoes its own writes must not hold the others back for ever. */
  private int lowestWritingRank() {
    int lowest = Integer.MAX_VALUE;
    BitSet writers = writers();
    for (int i = writers.nextSetBit(0); i >= 0; i = writers.nextSetBit(i + 1)) {
      if (plain.actors[i].rank < lowest && hasEffect(plain.firstWrite(i))) {
        lowest = plain.actors[i].rank;
      }
    }
    return lowest;
  }

  private boolean hasEffect(int write) {
    long any = recall.rows[write + Turns.WOKEN_AND_RESTARTED];
    for (int word = 0; word < packed.length; word++) {
      any |= recall.rows[write + Turns.FLIPS + word];
    }
    return any != 0;
  }

  /** Says whether the state just expanded is a deadlock. */
  boolean isDeadlocked() {
    return !isEmpty(plain.blocked)
        && (lazyReads ? isEmpty(plain.writing) : ReadChain.areAllAtRest(stepper, model, from));
  }

  private static boolean isEmpty(long[] set) {
    long any = 0;
    for (long word : set) {
      any |= word;
    }
    return any == 0;
  }

  /** Returns the fair actors that take a step on the way to an undisturbed successor at hand. */
  BitSet currentMovers() {
    BitSet movers = new BitSet();
    movers.set(mover);
    for (int i = 0; i < cutOffCount; i++) {
      movers.set(cutOff[i]);
    }
    for (int i = 0; i < splitCount; i++) {
      movers.set(splitActors[i], recall.rows[branchAt(i)] > 0);
    }
    return movers;
  }

  /** Spells out the move that leads to the successor that the sink is being handed. */
  List<Move> currentMove() {
    List<Move> moves = new ArrayList<>();
    for (int i = 0; i < cutOffCount; i++) {
      addReads(splits.chain(plain.chain(cutOff[i])), 1, moves);
    }
    for (int i = 0; i < splitCount; i++) {
      int reads = (int) recall.rows[branchAt(i)];
      addReads(splits.chain(plain.chain(splitActors[i])), reads, moves);
    }
    if (speltOut == null) {
      speltOut = moving.workOut(mover, from);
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
    if (packed.length != store.words() || recall.length() > capacity) {
      packed = Arrays.copyOf(packed, store.words());
      written = new long[packed.length];
      successor = new long[packed.length];
      recall.forget();
      splits.forget();
      plain.forget();
      failing.forget();
      disturbing.forget();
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

  private void listReaders() {
    readerCount = 0;
    for (int word = 0; word < plain.goingSomewhere.length; word++) {
      for (long rest = plain.goingSomewhere[word]; rest != 0; rest &= rest - 1) {
        int actor = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
        readers[readerCount] = actor;
        readByChain[readerCount++] = plain.readByChain(actor);
      }
    }
  }

  private void makeWrites(Turns turns, Sink sink) {
    moving = turns;
    for (int word = 0; word < turns.writing.length; word++) {
      for (long rest = turns.writing[word]; rest != 0; rest &= rest - 1) {
        mover = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
        if (isHeldBack(turns.actors[mover])) {
          continue;
        }
        speltOut = null;
        int count = turns.writeCount(mover);
        int at = turns.firstWrite(mover);
        for (write = 0; write < count; write++) {
          at = makeWrite(at, turns == disturbing ? -1 : mover, sink);
        }
      }
    }
  }

  /** Returns the place of the next write. */
  private int makeWrite(int at, int writer, Sink sink) {
    long[] rows = recall.rows;
    int woken = at + Turns.FLIPS + written.length;
    int restarted = woken + high(rows[at + Turns.WOKEN_AND_RESTARTED]);
    int others = restarted + low(rows[at + Turns.WOKEN_AND_RESTARTED]);
    int end = at + high(rows[at + Turns.LENGTH_AND_DISTURBED]);
    boolean disturbed = low(rows[at + Turns.LENGTH_AND_DISTURBED]) != 0;
    store.flip(packed, rows, at + Turns.FLIPS, written);
    for (int i = woken; i < others; i++) {
      int slot = high(rows[i]);
      int flips = i < restarted ? ~from[slot] & Position.WOKEN : from[slot] ^ low(rows[i]);
      store.layout.pack(slot, flips, written, 0, written.length);
    }
    cutOffCount = 0;
    splitCount = 0;
    boolean applied = false;
    for (int i = 0; i < readerCount; i++) {
      int actor = readers[i];
      if ((readByChain[i] & rows[at + Turns.CHANGED]) == 0 || actor == writer) {
        continue;
      }
      if (!lists(restarted, others, actor)) {
        applied = applied || apply(others, end);
        split(actor, lists(woken, restarted, actor) ? Position.WOKEN : 0);
      } else if (!disturbed && (plain.writing[actor >>> 6] & 1L << actor) != 0) {
        // Every position of a restarted actor leads to the same state, but fairness must see that
        // it could have taken a step first.
        cutOff[cutOffCount++] = actor;
      }
    }
    if (splitCount == 0) {
      sink.accept(written, StateGraph.label(mover, cutOffCount > 0, disturbed));
    } else {
      branchOut(disturbed, sink);
    }
    return end;
  }

  private boolean lists(int start, int end, int actor) {
    for (int i = start; i < end; i++) {
      if (high(recall.rows[i]) == slotOf[actor]) {
        return true;
      }
    }
    return false;
  }

  private boolean apply(int start, int end) {
    System.arraycopy(from, 0, after, 0, from.length);
    for (int i = start; i < end; i++) {
      after[high(recall.rows[i])] = low(recall.rows[i]);
    }
    return true;
  }

  private void split(int actor, int wakeUp) {
    int answer = splits.branches(plain.chain(actor), after, wakeUp);
    if (recall.rows[answer] != 0) {
      splitActors[splitCount] = actor;
      splitAnswers[splitCount] = answer;
      branch[splitCount++] = 0;
    }
  }

  /** Branches on which of the other actors' postponed reads came before this write. */
  private void branchOut(boolean disturbed, Sink sink) {
    long[] rows = recall.rows;
    int turning;
    do {
      long othersSteps = cutOffCount;
      store.copy(written, 0, successor, 0);
      for (int i = 0; i < splitCount; i++) {
        int at = branchAt(i);
        store.flip(successor, rows, at + 1, successor);
        othersSteps += rows[at];
      }
      sink.accept(successor, StateGraph.label(mover, othersSteps > 0, disturbed));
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
