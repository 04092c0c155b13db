package dev.podrace.explorer;

import static dev.podrace.explorer.Recall.high;
import static dev.podrace.explorer.Recall.low;
import static dev.podrace.explorer.Recall.pair;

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

  final Actor[] actors;

  // Sets of indices into actors.
  final long[] writing;
  final long[] blocked;
  final long[] goingSomewhere;

  /** The actors whose positions have changed since the last {@link #refresh}. */
  private final long[] moved;

  private final Model model;
  private final StateStore store;
  private final Turn.Kind kind;
  private final boolean lazyReads;
  private final Stepper stepper;
  private final Recall recall;
  private final Splits splits;
  private final int[] slots;
  private final int[] hashes;
  private final int[] answers;
  private final Readers readers;

  /** For each actor and position. */
  private final Recall.Question[][] questions;

  /** The slots that have changed since the last {@link #refresh}, modulo 64. */
  private long changed;

  Turns(
      Model model,
      StateStore store,
      List<Actor> actors,
      Turn.Kind kind,
      boolean lazyReads,
      Stepper stepper,
      Recall recall,
      Splits splits) {
    this.model = model;
    this.store = store;
    this.actors = actors.toArray(Actor[]::new);
    this.kind = kind;
    this.lazyReads = lazyReads;
    this.stepper = stepper;
    this.recall = recall;
    this.splits = splits;
    this.slots = actors.stream().mapToInt(actor -> actor.slot).toArray();
    this.hashes = new int[slots.length];
    this.answers = new int[slots.length];
    int words = Readers.wordsFor(slots.length);
    this.writing = new long[words];
    this.blocked = new long[words];
    this.goingSomewhere = new long[words];
    this.moved = new long[words];
    forget();
    this.readers = new Readers(slots.length);
    this.questions = new Recall.Question[slots.length][0];
  }

  void noteChange(long slotsChanged) {
    changed |= slotsChanged;
  }

  /** Positions are followed exactly, so an idle actor is not looked at until it is woken. */
  void noteMove(int actor) {
    moved[actor >>> 6] |= 1L << actor;
  }

  void forget() {
    for (int actor = 0; actor < slots.length; actor++) {
      noteMove(actor);
    }
  }

  void refresh(int[] vector) {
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

  Turn workOut(int actor, int[] vector) {
    return new Turn(stepper, actors[actor], kind, lazyReads, vector);
  }

  private void lookUp(int actor, int[] vector) {
    int answer = recall.find(questions[actor][vector[slots[actor]]], vector, hashes[actor]);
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

  private int remember(int actor, int[] vector) {
    Turn turn = workOut(actor, vector);
    int answer = recall.begin(questionOf(actor, vector), vector, stepper.reads);
    boolean maySplit = kind == Turn.Kind.PLAIN && turn.chain.goesSomewhere();
    recall.append(stepper.reads.mask());
    recall.append(turn.readByChain | 1L << slots[actor]);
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
  private void append(Turn.Write write, Actor actor, int[] from) {
    int[] after = write.after();
    int start = recall.appendZeros(FLIPS + store.words());
    recall.rows[start + WOKEN_AND_RESTARTED] = pair(write.woken().size(), write.restarted().size());
    write.woken().forEach(other -> appendSlot(start, other.slot, after));
    write.restarted().forEach(other -> appendSlot(start, other.slot, after));
    int own = from[actor.slot] ^ after[actor.slot];
    store.layout.pack(actor.slot, own, recall.rows, start + FLIPS, store.words());
    for (int i = 0; i < stepper.reads.size(); i++) {
      int slot = stepper.reads.slot(i);
      if (after[slot] != from[slot]) {
        appendSlot(start, slot, after);
        store.layout.pack(
            slot, from[slot] ^ after[slot], recall.rows, start + FLIPS, store.words());
      }
    }
    int disturbed = after[model.budget.slot] == from[model.budget.slot] ? 0 : 1;
    recall.rows[start + LENGTH_AND_DISTURBED] = pair(recall.length() - start, disturbed);
  }

  private void appendSlot(int write, int slot, int[] after) {
    recall.append(pair(slot, after[slot]));
    recall.rows[write + CHANGED] |= 1L << slot;
  }

  private Recall.Question questionOf(int actor, int[] vector) {
    int position = vector[slots[actor]];
    if (position >= questions[actor].length) {
      questions[actor] = Arrays.copyOf(questions[actor], 2 * position + 2);
    }
    if (questions[actor][position] == null) {
      questions[actor][position] = recall.newQuestion();
    }
    return questions[actor][position];
  }
}
