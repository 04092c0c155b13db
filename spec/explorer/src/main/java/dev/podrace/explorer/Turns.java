package dev.podrace.explorer;

import static dev.podrace.explorer.Recall.high;
import static dev.podrace.explorer.Recall.low;
import static dev.podrace.explorer.Recall.pair;

import java.util.Arrays;
import java.util.List;

/**
 * The turns of up to 64 actors in the state at hand, as answers in a {@link Recall}. States that
 * are expanded one after the other are mostly alike, so most turns need not even be looked up.
 */
final class Turns {
  // An answer: the slots that the turn depends on, those that its chain does, and then the chain's
  // number above the count of writes. The writes follow.
  private static final int READS = 0;
  private static final int READ_BY_CHAIN = 1;
  private static final int CHAIN_AND_COUNT = 2;
  private static final int FLAGS = 3;
  private static final int FIRST_WRITE = 4;

  // A write: its length above whether it is a disturbance, the slots that it sets (modulo 64), the
  // actors that it wakes and restarts, the bits that it flips in the packed state, and then each
  // slot above its new value. The flips leave out wake-ups of others, and restarts.
  static final int LENGTH_AND_DISTURBED = 0;
  static final int CHANGED = 1;
  static final int WOKEN = 2;
  static final int RESTARTED = 3;
  static final int FLIPS = 4;

  private static final int BLOCKED_BIT = 0;
  private static final int GOES_SOMEWHERE_BIT = 1;

  final Actor[] actors;

  // Sets of indices into actors.
  long writing;
  long blocked;
  long goingSomewhere;

  private final Model model;
  private final StateStore store;
  private final Turn.Kind kind;
  private final boolean lazyReads;
  private final Stepper stepper;
  private final Recall recall;
  private final Splits splits;
  private final int[] slots;
  private final int[] answers;
  private final long[] reads;

  /** For each actor and position. */
  private final Recall.Question[][] questions;

  /** The slots that have changed since the last {@link #refresh}, modulo 64. */
  private long changed = -1;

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
    this.answers = new int[slots.length];
    this.reads = new long[slots.length];
    this.questions = new Recall.Question[slots.length][0];
    Arrays.fill(reads, -1);
  }

  void noteChange(long slotsChanged) {
    changed |= slotsChanged;
  }

  void refresh(int[] vector) {
    long stale = 0;
    for (int i = 0; i < reads.length; i++) {
      long hit = reads[i] & changed;
      stale |= ((hit | -hit) >>> 63) << i;
    }
    for (; stale != 0; stale &= stale - 1) {
      lookUp(Long.numberOfTrailingZeros(stale), vector);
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
    int position = vector[slots[actor]];
    Recall.Question[] byPosition = questions[actor];
    Recall.Question question = position < byPosition.length ? byPosition[position] : null;
    int answer = question == null ? -1 : recall.find(question, vector);
    if (answer < 0) {
      answer = remember(actor, vector);
    }
    long[] rows = recall.rows;
    answers[actor] = answer;
    reads[actor] = rows[answer + READS];
    long others = ~(1L << actor);
    long flags = rows[answer + FLAGS];
    writing = (writing & others) | (long) (-low(rows[answer + CHAIN_AND_COUNT]) >>> 31) << actor;
    blocked = (blocked & others) | ((flags >>> BLOCKED_BIT) & 1) << actor;
    goingSomewhere = (goingSomewhere & others) | ((flags >>> GOES_SOMEWHERE_BIT) & 1) << actor;
  }

  private int remember(int actor, int[] vector) {
    Turn turn = workOut(actor, vector);
    int answer = recall.begin(questionOf(actor, vector[slots[actor]]), vector, stepper.reads);
    boolean maySplit = kind == Turn.Kind.PLAIN && turn.chain.goesSomewhere();
    recall.append(stepper.reads.mask() | 1L << slots[actor]);
    recall.append(turn.readByChain);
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
    recall.rows[start + WOKEN] = write.woken() & ~write.restarted() & ~actor.bit;
    recall.rows[start + RESTARTED] = write.restarted() & ~actor.bit;
    int own = from[actor.slot] ^ after[actor.slot];
    store.layout.pack(actor.slot, own, recall.rows, start + FLIPS, store.words());
    for (int i = 0; i < stepper.reads.size(); i++) {
      int slot = stepper.reads.slot(i);
      if (after[slot] != from[slot]) {
        recall.append(pair(slot, after[slot]));
        recall.rows[start + CHANGED] |= 1L << slot;
        store.layout.pack(
            slot, from[slot] ^ after[slot], recall.rows, start + FLIPS, store.words());
      }
    }
    for (long rest = write.restarted(); rest != 0; rest &= rest - 1) {
      int slot = model.fairActors.get(Long.numberOfTrailingZeros(rest)).slot;
      recall.append(pair(slot, after[slot]));
    }
    int disturbed = after[model.budget.slot] == from[model.budget.slot] ? 0 : 1;
    recall.rows[start + LENGTH_AND_DISTURBED] = pair(recall.length() - start, disturbed);
  }

  private Recall.Question questionOf(int actor, int position) {
    if (position >= questions[actor].length) {
      questions[actor] = Arrays.copyOf(questions[actor], 2 * position + 2);
    }
    if (questions[actor][position] == null) {
      questions[actor][position] = recall.newQuestion();
    }
    return questions[actor][position];
  }
}
