package dev.podrace.explorer.internal.diagram;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows with their common parts shared. At its level it has entries, each of which takes one value
 * to another and goes on with a further relation. A level that it skips stays as it is.
 */
public final class Relation {
  /** In place of the value that an entry takes: any. */
  public static final int ANY = -1;

  /** In place of the value that an entry gives: the one that it took. */
  public static final int SAME = -1;

  /** In place of the value that an entry gives: the one that it took, with its lowest bit set. */
  public static final int MARKED = -2;

  /** Leaves all that remains as it is. */
  static final Relation DONE =
      new Relation(Integer.MAX_VALUE, new int[0], new int[0], new Relation[0]);

  /** Applies to no vector. */
  static final Relation NONE = new Relation(0, new int[0], new int[0], new Relation[0]);

  private static final int FEW = 8;

  final int level;

  // Sorted by what they take and then by what they give, so those that take any come first.
  final int[] from;
  final int[] to;
  final Relation[] next;

  /** How many entries take any value. */
  final int open;

  /** Unique among the relations of one {@link Relations}, and 0 for those that have no entries. */
  int id;

  private final int hash;

  /**
   * For each value what {@link #seek} gives, if the entries are many and their values are dense.
   */
  private final int @Nullable [] firsts;

  Relation(int level, int[] from, int[] to, Relation[] next) {
    this.level = level;
    this.from = from;
    this.to = to;
    this.next = next;
    int mixed = level;
    int any = 0;
    for (int i = 0; i < from.length; i++) {
      mixed = ((mixed * 0x9E3779B1 + from[i]) * 0x85EBCA6B + to[i]) * 0xC2B2AE35 + next[i].id;
      any += from[i] == ANY ? 1 : 0;
    }
    this.open = any;
    this.hash = mixed;
    int highest = from.length - any > FEW ? from[from.length - 1] : Integer.MAX_VALUE;
    this.firsts = highest / FEW < from.length ? firstsOf(from) : null;
  }

  private static int[] firstsOf(int[] from) {
    int[] firsts = new int[from[from.length - 1] + 1];
    for (int value = 0, entry = 0; value < firsts.length; value++) {
      while (from[entry] < value) {
        entry++;
      }
      firsts[value] = entry;
    }
    return firsts;
  }

  public boolean isNone() {
    return level == 0 && from.length == 0;
  }

  boolean isDone() {
    return level == Integer.MAX_VALUE;
  }

  /** Returns the first entry that names this value or a higher one. */
  private int seek(int value) {
    if (firsts != null) {
      return value < firsts.length ? firsts[value] : from.length;
    }
    int low = open;
    for (int high = from.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (from[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Returns the first entry that takes this value, or -1. */
  int firstFor(int value) {
    return nextFor(value, -1);
  }

  int nextFor(int value, int entry) {
    int following = entry + 1;
    if (following < open) {
      return following;
    }
    if (following == open) {
      following = seek(value);
    }
    return following < from.length && from[following] == value ? following : -1;
  }

  int give(int entry, int value) {
    int given = to[entry];
    return given >= 0 ? given : given == SAME ? value : value | 1;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Equal parts are one object.
  public boolean equals(@Nullable Object other) {
    return other instanceof Relation that
        && hash == that.hash
        && level == that.level
        && Arrays.equals(from, that.from)
        && Arrays.equals(to, that.to)
        && Arrays.equals(next, that.next, (one, another) -> one == another ? 0 : 1);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
