package dev.podrace.explorer.internal.search;

import static dev.podrace.explorer.internal.state.Pairs.high;
import static dev.podrace.explorer.internal.state.Pairs.low;
import static dev.podrace.explorer.internal.state.Pairs.pair;

import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Stepper;
import dev.podrace.explorer.internal.state.StateStore;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.Arrays;
import java.util.List;

/**
 * The turns of some actors in the state at hand, as answers in a {@link Recall}. States that are
 * expanded one after the other are mostly alike, so most turns need not even be looked up.
 */
final class Turns {
  // An answer: the slots that the turn depends on, those that its chain does with the position, and
  // then the chain's
  // number above the count of writes. The writes follow.
  private static final int READS = 0;
  private static final int READ_BY_CHAIN = 1;
  private static final int CHAIN_AND_COUNT = 2;
  private static final int FLAGS = 3;
  private static final int FIRST_WRITE = 4;

  // A write: its length above whether it is a disturbance, the slots that it sets (modulo 64), the
  // count of other actors that it wakes above that of those it restarts, and the bits that it flips
  // in the packed state, which leave those actors out. Then come slots, each above its new value:
  // of the woken, of the restarted, and the rest.
  static final int LENGTH_AND_DISTURBED = 0;
  static final int CHANGED = 1;
  static final int WOKEN_AND_RESTARTED = 2;
  static final int FLIPS = 3;

  private static final int BLOCKED_BIT = 0;
  private static final int GOES_SOMEWHERE_BIT = 1;

  Agent[] actors = {};

  // Sets of indices into actors.
  long[] writing = {};
  long[] blocked = {};
  long[] goingSomewhere = {};

  /** The actors whose positions have changed since the last {@link #refresh}. */
  private long[] moved = {};

  private final StateStore store;
  private final Turn.Kind kind;
  private final boolean lazyReads;
  private final Stepper stepper;
  private final Recall recall;
  private final Splits splits;
  private int[] hashes = {};
  private int[] answers = {};
  private Readers readers = new Readers(0);

  /** For each actor's id, and each position. */
  private Recall.Question[][] questions = {};

  /** The slots that have changed since the last {@link #refresh}, modulo 64. */
  private long changed;

  Turns(
      StateStore store,
      Turn.Kind kind,
      boolean lazyReads,
      Stepper stepper,
      Recall recall,
      Splits splits) {
    this.store = store;
    this.kind = kind;
    this.lazyReads = lazyReads;
    this.stepper = stepper;
    this.recall = recall;
    this.splits = splits;
  }

  /** Takes the actors, in order. Those that it has had before are among them. */
  void enrol(List<Agent> all) {
    int known = actors.length;
    actors = all.toArray(Agent[]::new);
    hashes = new int[actors.length];
    answers = new int[actors.length];
    readers = new Readers(actors.length);
    int words = Readers.wordsFor(actors.length);
    writing = new long[words];
    blocked = new long[words];
    goingSomewhere = new long[words];
    moved = new long[words];
    questions = Arrays.copyOf(questions, actors.length);
    Arrays.fill(questions, known, actors.length, new Recall.Question[0]);
    forget();
  }

  void noteChange(long slotsChanged) {
    changed |= slotsChanged;
  }

  /** Positions are followed exactly, so an idle actor is not looked at until it is woken. */
  void noteMove(int actor) {
    moved[actor >>> 6] |= 1L << actor;
  }

  void forget() {
    for (int actor = 0; actor < actors.length; actor++) {
      noteMove(actor);
    }
  }

  void refresh(StateVector vector) {
    for (int word = 0; word < moved.length; word++) {
      long stale = moved[word] | readers.of(word, changed);
      for (long rest = stale; rest != 0; rest &= rest - 1) {
        int actor = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
        hashes[actor] = Recall.hash(questionOf(actor, vector), vector);
        recall.prefetch(hashes[actor]);
      }
      for (long rest = stale; rest != 0; rest &= rest - 1) {
        lookUp(word * Long.SIZE + Long.numberOfTrailingZeros(rest), vector);
      }
      moved[word] = 0;
    }
    changed = 0;
  }

  int writeCount(int actor) {
    return low(recall.rows[answers[actor] + CHAIN_AND_COUNT]);
  }

  int firstWrite(int actor) {
    return answers[actor] + FIRST_WRITE;
  }

  int chain(int actor) {
    return high(recall.rows[answers[actor] + CHAIN_AND_COUNT]);
  }

  long readByChain(int actor) {
    return recall.rows[answers[actor] + READ_BY_CHAIN];
  }

  Turn workOut(int actor, StateVector vector) {
    return new Turn(stepper, actors[actor], kind, lazyReads, vector);
  }

  private void lookUp(int actor, StateVector vector) {
    int answer = recall.find(questionOf(actor, vector), vector, hashes[actor]);
    if (answer < 0) {
      answer = remember(actor, vector);
    }
    long[] rows = recall.rows;
    answers[actor] = answer;
    readers.set(actor, rows[answer + READS]);
    long flags = rows[answer + FLAGS];
    put(writing, actor, -low(rows[answer + CHAIN_AND_COUNT]) >>> 31);
    put(blocked, actor, (flags >>> BLOCKED_BIT) & 1);
    put(goingSomewhere, actor, (flags >>> GOES_SOMEWHERE_BIT) & 1);
  }

  private static void put(long[] set, int actor, long bit) {
    set[actor >>> 6] = (set[actor >>> 6] & ~(1L << actor)) | bit << actor;
  }

  private int remember(int actor, StateVector vector) {
    Turn turn = workOut(actor, vector);
    // A write is kept as the bits that it flips, which depend on what a restart overwrites.
    turn.writes.forEach(write -> write.cleared().forEach(stepper.reads::add));
    int answer = recall.begin(questionOf(actor, vector), vector, stepper.reads);
    boolean maySplit = kind == Turn.Kind.PLAIN && turn.chain.goesSomewhere();
    recall.append(stepper.reads.mask());
    recall.append(turn.readByChain | 1L << actors[actor].slot);
    recall.append(pair(maySplit ? splits.numberOf(turn.chain) : -1, turn.writes.size()));
    recall.append(
        (turn.chain.end == Stepper.BLOCKED ? 1L << BLOCKED_BIT : 0)
            | (maySplit ? 1L << GOES_SOMEWHERE_BIT : 0));
    for (Turn.Write write : turn.writes) {
      append(write, actors[actor], vector);
    }
    return answer;
  }

  /** A step sets only slots that it has read, and the positions of those that it restarts. */
  private void append(Turn.Write write, Agent actor, StateVector from) {
    StateVector after = write.after();
    int start = recall.appendZeros(FLIPS + store.words());
    recall.rows[start + WOKEN_AND_RESTARTED] = pair(write.woken().size(), write.restarted().size());
    write.woken().forEach(other -> appendSlot(start, other.slot, after));
    write.restarted().forEach(other -> appendSlot(start, other.slot, after));
    int own = from.get(actor.slot) ^ after.get(actor.slot);
    store.layout.pack(actor.slot, own, recall.rows, start + FLIPS, store.words());
    for (int i = 0; i < stepper.reads.size(); i++) {
      int slot = stepper.reads.slot(i);
      if (after.get(slot) != from.get(slot)) {
        appendSlot(start, slot, after);
        store.layout.pack(
            slot, from.get(slot) ^ after.get(slot), recall.rows, start + FLIPS, store.words());
      }
    }
    int disturbed = after.get(Program.SPENT) == from.get(Program.SPENT) ? 0 : 1;
    recall.rows[start + LENGTH_AND_DISTURBED] = pair(recall.length() - start, disturbed);
  }

  private void appendSlot(int write, int slot, StateVector after) {
    recall.append(pair(slot, after.get(slot)));
    recall.rows[write + CHANGED] |= 1L << slot;
  }

  private Recall.Question questionOf(int actor, StateVector vector) {
    int id = actors[actor].id;
    int position = vector.get(actors[actor].slot);
    if (position >= questions[id].length) {
      questions[id] = Arrays.copyOf(questions[id], 2 * position + 2);
    }
    if (questions[id][position] == null) {
      questions[id][position] = recall.newQuestion();
    }
    return questions[id][position];
  }
}
