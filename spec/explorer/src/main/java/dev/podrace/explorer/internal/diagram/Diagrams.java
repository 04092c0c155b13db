package dev.podrace.explorer.internal.diagram;

import static dev.podrace.explorer.internal.diagram.Nodes.end;
import static dev.podrace.explorer.internal.diagram.Nodes.first;
import static dev.podrace.explorer.internal.diagram.Results.UNKNOWN;

import dev.podrace.explorer.internal.state.Pairs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/**
 * Sets of vectors of one length. A set is a number, which holds until the next {@link #collect}.
 */
public final class Diagrams {
  public static final int EMPTY = 0;

  /** The set of the one vector that has no values. */
  public static final int END = 1;

  private static final int MAX_RESULTS = 1 << 24;

  private static final int UNION = 1;
  private static final int MINUS = 2;
  private static final int BOTH = 3;
  private static final int COUNT = 4;

  Nodes nodes = new Nodes();
  final Results results;

  private int operations = COUNT;

  /** {@code room} is the ints that its nodes may come to take. */
  public Diagrams(long room) {
    this.results = new Results(Math.min(MAX_RESULTS, room / 16));
  }

  /** Returns a number under which an operation can keep its results. */
  int newOperation() {
    return newOperations(1);
  }

  /** Returns the first of so many numbers. */
  int newOperations(int count) {
    operations = Math.addExact(operations, count);
    return operations - count + 1;
  }

  /** Returns the ints that the nodes take, in use or not. */
  public long size() {
    return nodes.size;
  }

  /** Says whether the numbers of operations are running out, which a {@link #collect} mends. */
  public boolean isWornOut() {
    return operations > Integer.MAX_VALUE / 2;
  }

  /** Returns how many operations on nodes there have been. */
  public long work() {
    return results.asked;
  }

  public int of(int[] vector) {
    int set = END;
    for (int level = vector.length - 1; level >= 0; level--) {
      set = prefixed(vector[level], set);
    }
    return set;
  }

  public boolean contains(int set, int[] vector, int from) {
    int node = set;
    for (int level = from; level < vector.length && node != EMPTY; level++) {
      node = nodes.child(node, vector[level]);
    }
    return node != EMPTY;
  }

  /** Returns the first vector of a set that is not empty. */
  public int[] anyOf(int set, int levels) {
    int[] vector = new int[levels];
    for (int level = 0, node = set; level < levels; level++) {
      vector[level] = nodes.page(node)[first(node)];
      node = nodes.page(node)[first(node) + 1];
    }
    return vector;
  }

  public int union(int one, int other) {
    if (one == other || other == EMPTY) {
      return one;
    }
    if (one == EMPTY) {
      return other;
    }
    if (one > other) {
      return union(other, one);
    }
    int known = results.get(UNION, one, other);
    if (known != UNKNOWN) {
      return known;
    }
    int[] a = nodes.page(one);
    int[] b = nodes.page(other);
    int i = first(one);
    int j = first(other);
    int endOfA = end(a, i);
    int endOfB = end(b, j);
    int start = nodes.begin();
    boolean isOne = true;
    boolean isOther = true;
    while (i < endOfA || j < endOfB) {
      if (j == endOfB || (i < endOfA && a[i] < b[j])) {
        nodes.add(a[i], a[i + 1]);
        isOther = false;
        i += 2;
      } else if (i == endOfA || b[j] < a[i]) {
        nodes.add(b[j], b[j + 1]);
        isOne = false;
        j += 2;
      } else {
        int child = a[i + 1] == b[j + 1] ? a[i + 1] : union(a[i + 1], b[j + 1]);
        nodes.add(a[i], child);
        isOne &= child == a[i + 1];
        isOther &= child == b[j + 1];
        i += 2;
        j += 2;
      }
    }
    if (isOne || isOther) {
      nodes.abandon(start);
      return results.put(UNION, one, other, isOne ? one : other);
    }
    return results.put(UNION, one, other, nodes.finish(start));
  }

  public int minus(int one, int other) {
    return one == other || one == EMPTY ? EMPTY : other == EMPTY ? one : sift(MINUS, one, other);
  }

  public int intersection(int one, int other) {
    return one == other ? one : one == EMPTY || other == EMPTY ? EMPTY : sift(BOTH, one, other);
  }

  private int sift(int operation, int one, int other) {
    int known = results.get(operation, one, other);
    if (known != UNKNOWN) {
      return known;
    }
    int[] page = nodes.page(one);
    int start = nodes.begin();
    for (int i = first(one), end = end(page, i); i < end; i += 2) {
      int match = nodes.child(other, page[i]);
      nodes.add(
          page[i],
          operation == MINUS ? minus(page[i + 1], match) : intersection(page[i + 1], match));
    }
    return results.put(operation, one, other, nodes.finish(start));
  }

  /** Returns each value at a level, and after it what goes with that value at the other levels. */
  public int[] split(int set, int level) {
    return split(set, level, new HashMap<>());
  }

  private int[] split(int set, int level, Map<Integer, int[]> known) {
    int[] page = nodes.page(set);
    int first = first(set);
    int end = end(page, first);
    if (level == 0) {
      return Arrays.copyOfRange(page, first, end);
    }
    int[] parts = known.get(set);
    if (parts != null) {
      return parts;
    }
    int[][] below = new int[(end - first) / 2][];
    int count = 0;
    for (int i = 0; i < below.length; i++) {
      below[i] = split(page[first + 2 * i + 1], level - 1, known);
      count += below[i].length / 2;
    }
    // Each is a value at the level, above the edge that it was found under.
    long[] found = new long[count];
    count = 0;
    for (int i = 0; i < below.length; i++) {
      for (int j = 0; j < below[i].length; j += 2) {
        found[count++] = Pairs.pair(below[i][j], i);
      }
    }
    Arrays.sort(found);
    int[] taken = new int[below.length];
    parts = new int[2 * count];
    int length = 0;
    for (int at = 0; at < count; ) {
      int value = Pairs.high(found[at]);
      int start = nodes.begin();
      for (; at < count && Pairs.high(found[at]) == value; at++) {
        int edge = Pairs.low(found[at]);
        nodes.add(page[first + 2 * edge], below[edge][2 * taken[edge]++ + 1]);
      }
      parts[length++] = value;
      parts[length++] = nodes.finish(start);
    }
    parts = Arrays.copyOf(parts, length);
    known.put(set, parts);
    return parts;
  }

  /** Returns how many vectors a set has, or {@link Long#MAX_VALUE} if that is too few. */
  public long count(int set) {
    if (set <= END) {
      return set;
    }
    long sum = results.getLong(COUNT, set, 0);
    if (sum == UNKNOWN) {
      sum = 0;
      int[] page = nodes.page(set);
      for (int i = first(set), end = end(page, i); i < end; i += 2) {
        sum = plus(sum, count(page[i + 1]));
      }
      results.putLong(COUNT, set, 0, sum);
    }
    return sum;
  }

  static long plus(long one, long other) {
    return one + other < 0 ? Long.MAX_VALUE : one + other;
  }

  /** Returns a set's vectors, each with this value before its first. */
  public int prefixed(int value, int set) {
    int start = nodes.begin();
    nodes.add(value, set);
    return nodes.finish(start);
  }

  /** Frees all sets but those that {@code keeper} passes through the function that it is handed. */
  public void collect(Consumer<IntUnaryOperator> keeper) {
    Nodes old = nodes;
    nodes = new Nodes();
    results.forget();
    operations = COUNT;
    keeper.accept(set -> old.moveTo(nodes, set));
  }
}
