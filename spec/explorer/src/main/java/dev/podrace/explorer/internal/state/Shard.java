package dev.podrace.explorer.internal.state;

import static dev.podrace.explorer.internal.state.Pairs.high;
import static dev.podrace.explorer.internal.state.Pairs.low;
import static dev.podrace.explorer.internal.state.Pairs.pair;

import java.util.List;

/**
 * The index of the states whose hashes fall to one part. It tells a batch's successors apart into
 * known states and newcomers. A newcomer has a ticket until its block has given it a number.
 */
public final class Shard {
  private final StateStore store;
  private final int index;

  /** An entry is a state's hash above its number plus 1, or above the complement of its ticket. */
  private long[] table = new long[32];

  private int size;
  private int tickets;

  // By ticket.
  private long[] newcomers = {};
  private int[] cells = {};
  private int[] numbers = {};

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  long prefetched;

  Shard(StateStore store, int index) {
    this.store = store;
    this.index = index;
  }

  /** Returns a stored state's number, or -1. */
  int find(long[] packed, long hash) {
    settle();
    return low(table[probe(high(hash), packed, 0)]) - 1;
  }

  int cellCount() {
    return table.length;
  }

  void add(long hash, int state) {
    reserve(1);
    HashTables.insert(table, pair(high(hash), state + 1));
    size++;
  }

  /**
   * Gives each successor in this shard's mailboxes a finding: the number of a known state, or the
   * complement of twice a ticket, plus 1 where the newcomer is first met.
   */
  public void sift(List<Mailbox[]> blocks) {
    settle();
    int arrivals = 0;
    for (Mailbox[] block : blocks) {
      arrivals += block[index].count;
    }
    reserve(arrivals);
    if (cells.length < arrivals || newcomers.length < arrivals * store.words()) {
      cells = new int[2 * arrivals];
      numbers = new int[2 * arrivals];
      newcomers = new long[2 * arrivals * store.words()];
    }
    for (Mailbox[] block : blocks) {
      Mailbox mailbox = block[index];
      prefetch(mailbox);
      mailbox.newcomers = sift(mailbox, tickets);
      tickets += mailbox.newcomers;
    }
    size += tickets;
  }

  /** Returns 1 if the finding is where a newcomer is first met, or else 0. */
  public static int firstMeetings(int finding) {
    return (finding >>> 31) & ~finding;
  }

  /** Numbers a newcomer. Threads may do so for different ones at once. */
  public void admit(int finding, int state) {
    int ticket = ~finding >>> 1;
    numbers[ticket] = state;
    store.put(state, newcomers, ticket * store.words());
  }

  /** Puts the newcomers' numbers in place of their tickets, once all have been admitted. */
  private void settle() {
    for (int ticket = 0; ticket < tickets; ticket++) {
      table[cells[ticket]] = pair(high(table[cells[ticket]]), numbers[ticket] + 1);
    }
    tickets = 0;
  }

  /** Returns a successor's number, once all newcomers have been admitted. */
  public int numberOf(int finding) {
    return finding >= 0 ? finding : numbers[~finding >>> 1];
  }

  private int sift(Mailbox mailbox, int firstTicket) {
    int words = store.words();
    int ticket = firstTicket;
    for (int i = 0; i < mailbox.count; i++) {
      int hash = mailbox.hashes[i];
      int cell = probe(hash, mailbox.packed, i * words);
      int known = low(table[cell]);
      if (known == 0) {
        table[cell] = pair(hash, ~ticket);
        cells[ticket] = cell;
        store.copy(mailbox.packed, i * words, newcomers, ticket * words);
        mailbox.findings[i] = ~(2 * ticket++ + 1);
      } else {
        mailbox.findings[i] = known > 0 ? known - 1 : ~(2 * ~known);
      }
    }
    return ticket - firstTicket;
  }

  /** Loads what the probes will need. Nothing branches on these loads, so their misses overlap. */
  private void prefetch(Mailbox mailbox) {
    int mask = table.length - 1;
    int[] homes = mailbox.findings;
    for (int i = 0; i < mailbox.count; i++) {
      int hash = mailbox.hashes[i];
      long home = table[hash & mask];
      long next = table[(hash + 1) & mask];
      int state = (low(home) & ifEqual(high(home), hash)) | (low(next) & ifEqual(high(next), hash));
      homes[i] = state;
    }
    long sum = 0;
    int last = store.size() - 1;
    for (int i = 0; i < mailbox.count; i++) {
      sum += store.word(Math.min(last, Math.max(1, homes[i]) - 1), 0);
    }
    prefetched = sum;
  }

  private static int ifEqual(int one, int other) {
    int difference = one ^ other;
    return ~((difference | -difference) >> 31);
  }

  /** Returns the cell that has the state, or the empty one where it belongs. */
  private int probe(int hash, long[] packed, int offset) {
    int mask = table.length - 1;
    for (int cell = hash & mask; ; cell = (cell + 1) & mask) {
      long entry = table[cell];
      if (entry == 0 || (high(entry) == hash && holds(low(entry), packed, offset))) {
        return cell;
      }
    }
  }

  private boolean holds(int known, long[] packed, int offset) {
    return known > 0
        ? store.matches(known - 1, packed, offset)
        : store.equal(newcomers, ~known * store.words(), packed, offset);
  }

  private void reserve(int more) {
    while ((long) size + more > table.length / 16 * 13L) {
      table = HashTables.doubled(table);
    }
  }
}
