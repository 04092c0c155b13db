package dev.podrace.explorer.internal.diagram;

import static dev.podrace.explorer.internal.diagram.Diagrams.EMPTY;
import static dev.podrace.explorer.internal.diagram.Nodes.end;
import static dev.podrace.explorer.internal.diagram.Nodes.first;
import static dev.podrace.explorer.internal.diagram.Results.UNKNOWN;

import java.util.ArrayList;
import java.util.List;

/** One step of a relation from each vector of a set. */
public final class Images {
  private final Diagrams diagrams;
  private final Nodes nodes;
  private final Results results;
  private final int operation;
  private final List<OpenNode> open = new ArrayList<>();

  private Images(Diagrams diagrams, int operations) {
    this.diagrams = diagrams;
    this.nodes = diagrams.nodes;
    this.results = diagrams.results;
    this.operation = diagrams.newOperations(operations);
  }

  /** Returns all that one step leads to. */
  public static int after(Diagrams diagrams, int set, Relation relation) {
    return relation.isNone() ? EMPTY : new Images(diagrams, 1).after(set, relation, 0);
  }

  /** Returns the vectors of {@code set} from which one step leads into {@code target}. */
  public static int before(Diagrams diagrams, int set, Relation relation, int target) {
    // A relation is made after its parts, so it has the highest id.
    return relation.isNone()
        ? EMPTY
        : new Images(diagrams, relation.id + 1).before(set, relation, target, 0);
  }

  /** Counts the pairs of a vector and a row that applies to it. */
  public static long count(Diagrams diagrams, int set, Relation relation) {
    return relation.isNone() ? 0 : new Images(diagrams, 1).count(set, relation, 0);
  }

  private int after(int set, Relation relation, int level) {
    if (set == EMPTY || relation.isDone()) {
      return set;
    }
    int known = results.get(operation, set, relation.id);
    if (known != UNKNOWN) {
      return known;
    }
    if (open.size() == level) {
      open.add(new OpenNode());
    }
    OpenNode node = open.get(level);
    int[] page = nodes.page(set);
    for (int i = first(set), end = end(page, i); i < end; i += 2) {
      int value = page[i];
      if (relation.level > level) {
        node.add(diagrams, value, after(page[i + 1], relation, level + 1));
        continue;
      }
      for (int entry = relation.firstFor(value);
          entry >= 0;
          entry = relation.nextFor(value, entry)) {
        node.add(
            diagrams,
            relation.give(entry, value),
            after(page[i + 1], relation.next[entry], level + 1));
      }
    }
    return results.put(operation, set, relation.id, node.close(diagrams));
  }

  private int before(int set, Relation relation, int target, int level) {
    if (set == EMPTY || target == EMPTY || relation.isDone()) {
      return diagrams.intersection(set, target);
    }
    int known = results.get(operation + relation.id, set, target);
    if (known != UNKNOWN) {
      return known;
    }
    int[] page = nodes.page(set);
    int start = nodes.begin();
    for (int i = first(set), end = end(page, i); i < end; i += 2) {
      int value = page[i];
      int child = EMPTY;
      if (relation.level > level) {
        child = before(page[i + 1], relation, nodes.child(target, value), level + 1);
      } else {
        for (int entry = relation.firstFor(value);
            entry >= 0;
            entry = relation.nextFor(value, entry)) {
          int onward = nodes.child(target, relation.give(entry, value));
          child =
              diagrams.union(child, before(page[i + 1], relation.next[entry], onward, level + 1));
        }
      }
      nodes.add(value, child);
    }
    return results.put(operation + relation.id, set, target, nodes.finish(start));
  }

  private long count(int set, Relation relation, int level) {
    if (set == EMPTY || relation.isDone()) {
      return diagrams.count(set);
    }
    long sum = results.getLong(operation, set, relation.id);
    if (sum != UNKNOWN) {
      return sum;
    }
    sum = 0;
    int[] page = nodes.page(set);
    for (int i = first(set), end = end(page, i); i < end; i += 2) {
      if (relation.level > level) {
        sum = Diagrams.plus(sum, count(page[i + 1], relation, level + 1));
        continue;
      }
      for (int entry = relation.firstFor(page[i]);
          entry >= 0;
          entry = relation.nextFor(page[i], entry)) {
        sum = Diagrams.plus(sum, count(page[i + 1], relation.next[entry], level + 1));
      }
    }
    return results.putLong(operation, set, relation.id, sum);
  }
}
