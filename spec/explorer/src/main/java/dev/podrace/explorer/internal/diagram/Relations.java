package dev.podrace.explorer.internal.diagram;

import static dev.podrace.explorer.internal.diagram.Relation.ANY;
import static dev.podrace.explorer.internal.diagram.Relation.DONE;
import static dev.podrace.explorer.internal.diagram.Relation.SAME;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A growing set of rows, as one relation. A row is a series of threes, in the order of their
 * levels: a level, the value that it takes, and the one that it gives.
 */
public final class Relations {
  private Relation all = Relation.NONE;
  private Map<Relation, Relation> known = new HashMap<>();
  private int ids;
  private long entries;
  private long entriesInUse;

  public Relation all() {
    return all;
  }

  /** Adds rows, and returns the relation of these alone. */
  public Relation add(List<int[]> rows) {
    if (rows.isEmpty()) {
      return Relation.NONE;
    }
    if (entries > 2 * entriesInUse) {
      known = new HashMap<>();
      entries = 0;
      keep(all);
      entriesInUse = entries;
    }
    int[][] sorted = rows.toArray(int[][]::new);
    Arrays.sort(sorted, Relations::compare);
    Relation added = build(sorted, 0, sorted.length, 0);
    all = all.isNone() ? added : merge(all, added);
    return added;
  }

  private void keep(Relation relation) {
    if (known.putIfAbsent(relation, relation) == null) {
      entries += relation.from.length;
      for (Relation next : relation.next) {
        keep(next);
      }
    }
  }

  /** A row that has ended comes after those that go on. */
  private static int compare(int[] one, int[] other) {
    int at = Arrays.mismatch(one, other);
    return at < 0
        ? 0
        : at == one.length ? 1 : at == other.length ? -1 : Integer.compare(one[at], other[at]);
  }

  /** The rows agree before {@code at}. */
  private Relation build(int[][] rows, int start, int end, int at) {
    if (rows[start].length == at) {
      return DONE;
    }
    int level = rows[start][at];
    int skipping = start;
    while (skipping < end && rows[skipping].length > at && rows[skipping][at] == level) {
      skipping++;
    }
    Draft draft = new Draft(skipping - start);
    for (int i = start, j = start; i < skipping; i = j) {
      while (j < skipping
          && rows[j][at + 1] == rows[i][at + 1]
          && rows[j][at + 2] == rows[i][at + 2]) {
        j++;
      }
      draft.add(rows[i][at + 1], rows[i][at + 2], build(rows, i, j, at + 3));
    }
    Relation here = draft.finish(level);
    return skipping == end ? here : merge(here, build(rows, skipping, end, at));
  }

  @SuppressWarnings("ReferenceEquality") // Equal relations are one object.
  private Relation merge(Relation one, Relation other) {
    if (one == other) {
      return one;
    }
    int level = Math.min(one.level, other.level);
    Relation a = at(level, one);
    Relation b = at(level, other);
    Draft draft = new Draft(a.from.length + b.from.length);
    for (int i = 0, j = 0; i < a.from.length || j < b.from.length; ) {
      int order =
          i == a.from.length
              ? 1
              : j == b.from.length
                  ? -1
                  : a.from[i] != b.from[j]
                      ? Integer.compare(a.from[i], b.from[j])
                      : Integer.compare(a.to[i], b.to[j]);
      if (order < 0) {
        draft.add(a.from[i], a.to[i], a.next[i++]);
      } else if (order > 0) {
        draft.add(b.from[j], b.to[j], b.next[j++]);
      } else {
        draft.add(a.from[i], a.to[i], merge(a.next[i++], b.next[j++]));
      }
    }
    return draft.finish(level);
  }

  private static Relation at(int level, Relation relation) {
    return relation.level == level
        ? relation
        : new Relation(level, new int[] {ANY}, new int[] {SAME}, new Relation[] {relation});
  }

  private final class Draft {
    private final int[] from;
    private final int[] to;
    private final Relation[] next;
    private int size;

    Draft(int capacity) {
      from = new int[capacity];
      to = new int[capacity];
      next = new Relation[capacity];
    }

    void add(int taken, int given, Relation rest) {
      from[size] = taken;
      to[size] = given;
      next[size++] = rest;
    }

    Relation finish(int level) {
      Relation made =
          new Relation(
              level, Arrays.copyOf(from, size), Arrays.copyOf(to, size), Arrays.copyOf(next, size));
      Relation old = known.putIfAbsent(made, made);
      if (old != null) {
        return old;
      }
      made.id = ++ids;
      entries += size;
      return made;
    }
  }
}
