package dev.podrace.explorer.internal.diagram;

import static dev.podrace.explorer.internal.state.Pairs.high;
import static dev.podrace.explorer.internal.state.Pairs.low;
import static dev.podrace.explorer.internal.state.Pairs.pair;

import dev.podrace.explorer.internal.state.HashTables;
import java.util.Arrays;

/**
 * The nodes of decision diagrams, each stored once, so that equal sets have equal numbers. A node
 * is a count and then that many edges, in the order of their values. An edge is a value and the
 * node of all that may follow it. No level is skipped.
 */
final class Nodes {
  private static final int PAGE_BITS = 13;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;
  private static final int MAX_PAGES = 1 << (Integer.SIZE - 1 - PAGE_BITS);

  /** The ints that nodes take. */
  long size;

  int count;

  /** The edges of the nodes that are being made, those of the innermost last. */
  private int[] draft = new int[256];

  private int drafted;

  private int[][] pages = {new int[PAGE_SIZE]};
  private int lastPage;

  /** The first two numbers are the empty set and the end of a vector, which have no edges. */
  private int used = 2;

  /** Open addressing. An entry is a node's hash above its number. */
  private long[] table = new long[256];

  int[] page(int node) {
    return pages[node >>> PAGE_BITS];
  }

  /** Returns the place of the node's first edge in its page. */
  static int first(int node) {
    return (node & (PAGE_SIZE - 1)) + 1;
  }

  static int end(int[] page, int first) {
    return first + 2 * page[first - 1];
  }

  /** Returns what follows a value, which may be the empty set. */
  int child(int node, int value) {
    int[] page = page(node);
    int first = first(node);
    for (int low = 0, high = page[first - 1]; low < high; ) {
      int middle = (low + high) >>> 1;
      int found = page[first + 2 * middle];
      if (found == value) {
        return page[first + 2 * middle + 1];
      } else if (found < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return Diagrams.EMPTY;
  }

  /** Begins a node, and returns what {@link #finish} needs. Others may be made in between. */
  int begin() {
    return drafted;
  }

  /** Adds an edge, whose value is above the last one's, unless it leads to nothing. */
  void add(int value, int child) {
    if (child != Diagrams.EMPTY) {
      if (drafted == draft.length) {
        draft = Arrays.copyOf(draft, 2 * drafted);
      }
      draft[drafted++] = value;
      draft[drafted++] = child;
    }
  }

  void abandon(int start) {
    drafted = start;
  }

  int finish(int start) {
    int end = drafted;
    drafted = start;
    if (start == end) {
      return Diagrams.EMPTY;
    }
    long mixed = 0;
    for (int i = start; i < end; i += 2) {
      mixed = (mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L + pair(draft[i], draft[i + 1]);
    }
    int hash = high((mixed ^ mixed >>> 29) * 0xD6E8FEB86659FD93L);
    int mask = table.length - 1;
    int at = hash & mask;
    for (; table[at] != 0; at = (at + 1) & mask) {
      if (high(table[at]) == hash) {
        int node = low(table[at]);
        int[] page = page(node);
        int first = first(node);
        if (Arrays.equals(page, first, end(page, first), draft, start, end)) {
          return node;
        }
      }
    }
    int node = store(start, end);
    table[at] = pair(hash, node);
    if (++count * 3L > 2L * table.length) {
      table = HashTables.doubled(table);
    }
    return node;
  }

  private int store(int start, int end) {
    int length = 1 + end - start;
    if (used + length > PAGE_SIZE) {
      if (++lastPage == MAX_PAGES) {
        throw new OutOfMemoryError("more nodes than an int can count");
      }
      if (lastPage == pages.length) {
        pages = Arrays.copyOf(pages, 2 * lastPage);
      }
      pages[lastPage] = new int[Math.max(PAGE_SIZE, length)];
      used = 0;
    }
    int node = lastPage << PAGE_BITS | used;
    pages[lastPage][used] = length / 2;
    System.arraycopy(draft, start, pages[lastPage], used + 1, length - 1);
    used += length;
    size += length;
    return node;
  }

  /** Moves a set to another store. This one is then good only for moving further sets. */
  int moveTo(Nodes other, int node) {
    if (node <= Diagrams.END) {
      return node;
    }
    int[] page = page(node);
    int first = first(node);
    if (page[first - 1] > 0) {
      int start = other.begin();
      for (int i = first, end = end(page, first); i < end; i += 2) {
        other.add(page[i], moveTo(other, page[i + 1]));
      }
      page[first - 1] = -other.finish(start);
    }
    return -page[first - 1];
  }
}
