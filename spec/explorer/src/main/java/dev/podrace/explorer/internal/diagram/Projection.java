package dev.podrace.explorer.internal.diagram;

import static dev.podrace.explorer.internal.diagram.Diagrams.EMPTY;
import static dev.podrace.explorer.internal.diagram.Diagrams.END;
import static dev.podrace.explorer.internal.diagram.Nodes.end;
import static dev.podrace.explorer.internal.diagram.Nodes.first;

import java.util.function.IntPredicate;

/** Cuts vectors down to some of their levels, and finds a whole vector again for a part. */
public final class Projection {
  private final Diagrams diagrams;
  private final int operation;
  private final boolean[] kept;
  private final int lastKept;
  private final int sifted;
  private final IntPredicate passes;

  public Projection(Diagrams diagrams, boolean[] kept) {
    this(diagrams, kept, -1, value -> true);
  }

  /** Takes only the vectors whose value at the kept level {@code sifted} passes. */
  public Projection(Diagrams diagrams, boolean[] kept, int sifted, IntPredicate passes) {
    this.diagrams = diagrams;
    this.operation = diagrams.newOperation();
    this.kept = kept;
    this.sifted = sifted;
    this.passes = passes;
    int last = kept.length - 1;
    while (last >= 0 && !kept[last]) {
      last--;
    }
    this.lastKept = last;
  }

  public int of(int set) {
    return set == EMPTY ? EMPTY : of(set, 0);
  }

  private int of(int set, int level) {
    if (level > lastKept) {
      return END;
    }
    int result = diagrams.results.get(operation, set, 0);
    if (result != Results.UNKNOWN) {
      return result;
    }
    Nodes nodes = diagrams.nodes;
    int[] page = nodes.page(set);
    int first = first(set);
    int end = end(page, first);
    if (kept[level]) {
      int start = nodes.begin();
      for (int i = first; i < end; i += 2) {
        if (level != sifted || passes.test(page[i])) {
          nodes.add(page[i], of(page[i + 1], level + 1));
        }
      }
      result = nodes.finish(start);
    } else {
      result = unionOf(page, first, (end - first) / 2, level + 1);
    }
    return diagrams.results.put(operation, set, 0, result);
  }

  /** Goes by halves, so that few of the unions are large. */
  private int unionOf(int[] page, int first, int edges, int level) {
    int half = edges / 2;
    return half == 0
        ? of(page[first + 1], level)
        : diagrams.union(
            unionOf(page, first, half, level),
            unionOf(page, first + 2 * half, edges - half, level));
  }

  /** Returns a vector of the set that is cut down to {@code part}. There must be one. */
  public int[] wholeOf(int[] part, int set) {
    Nodes nodes = diagrams.nodes;
    int[] whole = new int[kept.length];
    int node = set;
    int matched = 0;
    for (int level = 0; level < whole.length; level++) {
      if (kept[level]) {
        whole[level] = part[matched++];
        node = nodes.child(node, whole[level]);
      } else {
        int[] page = nodes.page(node);
        int i = first(node);
        int last = end(page, i) - 2;
        while (i < last && !diagrams.contains(of(page[i + 1], level + 1), part, matched)) {
          i += 2;
        }
        whole[level] = page[i];
        node = page[i + 1];
      }
    }
    return whole;
  }
}
