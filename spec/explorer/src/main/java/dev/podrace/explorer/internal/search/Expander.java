package dev.podrace.explorer.internal.search;

import static dev.podrace.explorer.internal.state.Pairs.high;
import static dev.podrace.explorer.internal.state.Pairs.low;

import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Failure;
import dev.podrace.explorer.internal.replay.Move;
import dev.podrace.explorer.internal.replay.Position;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.ReadChain;
import dev.podrace.explorer.internal.replay.Stepper;
import dev.podrace.explorer.internal.state.BitLayout;
import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateStore;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the successors of a state. Each thread has its own. */
public final class Expander {
  public interface Sink {
    /**
     * Takes one successor, packed, with its edge's {@linkplain StateGraph#label label}. The array
     * is reused.
     */
    void accept(long[] successor, int label);
  }

  /** The state at hand. */
  final StateVector from = new StateVector();

  private final Program program;
  private final StateStore store;
  private final boolean lazyReads;
  private final Stepper stepper;
  private final Recall recall = new Recall();
  private final int capacity;
  private final Splits splits;
  private final Failure[] faults;

  /** For each slot, the index of the fair actor whose position it is, or -1. */
  private int[] actorAt = {};

  private final Turns plain;

  /** Failures come after the plain steps, so that a counterexample has none it can do without. */
  private final Turns failing;

  private final Turns disturbing;

  private final StateVector after = new StateVector();

  /** The slots that have changed since {@link #moveTo} last said so, modulo 64. */
  private long untold;

  private long[] packed = {};
  private long[] written = {};
  private long[] successor = {};

  private final Footprint changed = new Footprint();

  /** The lowest rank among the actors that can write in the state at hand. */
  private int leadingRank;

  private int[] ranks = {};
  private boolean ranked;

  // The actors whose chains a write may split, and what those chains depend on.
  private int[] readers = {};
  private long[] readByChain = {};
  private int readerCount;

  // The move being made, kept so that it can be spelt out for a counterexample.
  private int[] splitActors = {};
  private int[] splitAnswers = {};
  private int[] branch = {};
  private int splitCount;
  private int[] cutOff = {};
  private int cutOffCount;
  private Turns moving;
  private int mover;
  private int write;
  private @Nullable Turn speltOut;

  /** Creates an expander for work that one thread does alone. */
  public Expander(Program program, StateStore store, boolean lazyReads) {
    this(program, store, lazyReads, Memory.forThreads(1));
  }

  public Expander(Program program, StateStore store, boolean lazyReads, Memory memory) {
    this.capacity = memory.recall();
    this.store = store;
    this.program = program;
    this.lazyReads = lazyReads;
    this.stepper = new Stepper(program);
    this.splits = new Splits(stepper, recall, store);
    this.faults = program.faults.toArray(Failure[]::new);
    this.plain = turns(Turn.Kind.PLAIN);
    this.failing = turns(Turn.Kind.FAILING);
    this.disturbing = turns(Turn.Kind.DISTURBANCE);
    this.moving = plain;
    disturbing.enrol(program.disturbances);
  }

  /**
   * Takes up a stored state. Returns the slots, but for positions, in which it differs from the
   * last, modulo 64.
   */
  long moveTo(int state) {
    prepare();
    store.get(state, written);
    takeUp(written);
    long different = untold;
    untold = 0;
    return different;
  }

  /** Takes up a state that need not be stored. */
  public void moveTo(long[] state) {
    prepare();
    takeUp(state);
  }

  private void takeUp(long[] state) {
    catchUp();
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
    noteChange(shared);
  }

  private void noteChange(long shared) {
    plain.noteChange(shared);
    failing.noteChange(shared);
    disturbing.noteChange(shared);
    untold |= shared;
  }

  /** Takes in the slots and actors that have appeared, on any thread, and says whether any have. */
  private boolean catchUp() {
    int census = program.census();
    if (from.get(Program.CENSUS) == census) {
      return false;
    }
    from.set(Program.CENSUS, census);
    noteChange(1L << Program.CENSUS);
    List<Agent> actors = program.fairActors();
    actorAt =
        new int
            [Math.max(census, actors.stream().mapToInt(actor -> actor.slot + 1).max().orElse(0))];
    Arrays.fill(actorAt, -1);
    for (int i = 0; i < actors.size(); i++) {
      actorAt[actors.get(i).slot] = i;
    }
    if (actors.size() > plain.actors.length) {
      ranks = program.ranksOf(actors);
      ranked = Arrays.stream(ranks).anyMatch(rank -> rank != 0);
      plain.enrol(actors);
      failing.enrol(actors);
      readers = new int[actors.size()];
      readByChain = new long[actors.size()];
      cutOff = new int[actors.size()];
      splitActors = new int[actors.size()];
      splitAnswers = new int[actors.size()];
      branch = new int[actors.size()];
    }
    return true;
  }

  public void expand(int state, Sink sink) {
    moveTo(state);
    expand(sink);
  }

  /**
   * Hands over every successor of the state at hand, always in the same order.
   *
   * @throws BitLayout.Overflow if the store must be widened first
   */
  public void expand(Sink sink) {
    boolean mayDisturb;
    boolean mayStrike;
    // A write may set a slot that has only now appeared, and a chain that lists must depend on it.
    do {
      plain.refresh(from);
      leadingRank = ranked ? lowestWritingRank() : 0;
      mayDisturb = leadingRank >= 0 && from.get(Program.SPENT) < program.budget;
      mayStrike = mayDisturb && mayStrike();
      if (mayStrike) {
        failing.refresh(from);
      }
      if (mayDisturb) {
        disturbing.refresh(from);
      }
    } while (catchUp());
    listReaders();
    makeWrites(plain, sink);
    if (mayStrike) {
      makeWrites(failing, sink);
    }
    if (mayDisturb) {
      makeWrites(disturbing, sink);
    }
  }

  /** Returns the ids of the actors that must move on from the state just expanded. */
  public BitSet writers() {
    BitSet ids = new BitSet();
    BitSet.valueOf(plain.writing).stream()
        .mapToObj(actor -> plain.actors[actor])
        .forEach(actor -> ids.set(actor.id, !actor.optional));
    return ids;
  }

  /** Says whether a fair actor must wait for one of a lower rank in the state just expanded. */
  public boolean isHeldBack(Agent actor) {
    return ranks[actorAt[actor.slot]] > leadingRank;
  }

  /** An atomic run that undoes its own writes must not hold the others back for ever. */
  private int lowestWritingRank() {
    int lowest = Integer.MAX_VALUE;
    BitSet writers = BitSet.valueOf(plain.writing);
    for (int i = writers.nextSetBit(0); i >= 0; i = writers.nextSetBit(i + 1)) {
      if (ranks[i] < lowest
          && ranks[i] != Agent.UNRANKED
          && !plain.actors[i].optional
          && hasEffect(plain.firstWrite(i))) {
        lowest = ranks[i];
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
        && (lazyReads ? isEmpty(plain.writing) : ReadChain.areAllAtRest(stepper, program, from));
  }

  private static boolean isEmpty(long[] set) {
    long any = 0;
    for (long word : set) {
      any |= word;
    }
    return any == 0;
  }

  /**
   * Returns the ids of the fair actors that take a step on the way to an undisturbed successor at
   * hand.
   */
  public BitSet currentMovers() {
    BitSet movers = new BitSet();
    movers.set(plain.actors[mover].id);
    for (int i = 0; i < cutOffCount; i++) {
      movers.set(plain.actors[cutOff[i]].id);
    }
    for (int i = 0; i < splitCount; i++) {
      movers.set(plain.actors[splitActors[i]].id, recall.rows[branchAt(i)] > 0);
    }
    return movers;
  }

  /** Spells out the move that leads to the successor that the sink is being handed. */
  public List<Move> currentMove() {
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

  private Turns turns(Turn.Kind kind) {
    return new Turns(store, kind, lazyReads, stepper, recall, splits);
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
    for (Failure fault : faults) {
      if (fault.canStrike(from, Footprint.IGNORED)) {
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
        if (turns != disturbing && ranks[mover] > leadingRank) {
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
    boolean disturbed =
        low(rows[at + Turns.LENGTH_AND_DISTURBED]) != 0 || moving.actors[mover].optional;
    store.flip(packed, rows, at + Turns.FLIPS, written);
    for (int i = woken; i < others; i++) {
      int slot = high(rows[i]);
      int flips = i < restarted ? ~from.get(slot) & Position.WOKEN : from.get(slot) ^ low(rows[i]);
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
      sink.accept(written, StateGraph.label(moving.actors[mover].id, cutOffCount > 0, disturbed));
    } else {
      branchOut(disturbed, sink);
    }
    return end;
  }

  private boolean lists(int start, int end, int actor) {
    for (int i = start; i < end; i++) {
      if (high(recall.rows[i]) == plain.actors[actor].slot) {
        return true;
      }
    }
    return false;
  }

  private boolean apply(int start, int end) {
    after.setTo(from);
    for (int i = start; i < end; i++) {
      after.set(high(recall.rows[i]), low(recall.rows[i]));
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
      sink.accept(successor, StateGraph.label(moving.actors[mover].id, othersSteps > 0, disturbed));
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
