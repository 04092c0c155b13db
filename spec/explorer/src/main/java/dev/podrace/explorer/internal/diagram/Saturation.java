package dev.podrace.explorer.internal.diagram;

import static dev.podrace.explorer.internal.diagram.Diagrams.EMPTY;
import static dev.podrace.explorer.internal.diagram.Diagrams.END;
import static dev.podrace.explorer.internal.diagram.Nodes.end;
import static dev.podrace.explorer.internal.diagram.Nodes.first;
import static dev.podrace.explorer.internal.diagram.Results.UNKNOWN;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Closes a set under a relation, from the lowest level up: a node is closed before any node above
 * it is made (Ciardo, Lüttgen and Siminiceanu, 2001). A row fires at the first level that it
 * changes, in the {@link Scope} of what it reads above, so a pass goes through all its reads within
 * one node.
 */
public final class Saturation {
  private static final int LOOK_EVERY = 1 << 16;

  private final Diagrams diagrams;
  private final Nodes nodes;
  private final Results results;
  private final OpenNode[] open;
  private final BooleanSupplier mustStop;
  private long nextLook;
  private boolean stopped;

  /** Asks {@code mustStop} every so much work. */
  public Saturation(Diagrams diagrams, int levels, BooleanSupplier mustStop) {
    this.diagrams = diagrams;
    this.nodes = diagrams.nodes;
    this.results = diagrams.results;
    this.mustStop = mustStop;
    this.nextLook = results.asked + LOOK_EVERY;
    this.open = new OpenNode[levels];
    Arrays.setAll(open, level -> new OpenNode());
  }

  /** Says whether the result may lack some vectors of the closure. It has none too many. */
  public boolean stoppedShort() {
    return stopped;
  }

  public int close(int set, Relation relation) {
    return relation.isNone() ? set : fire(set, Relation.DONE, null, Scope.top(diagrams, relation));
  }

  /** Returns the closure of what the relation makes of a set, which is closed in {@code old}. */
  private int fire(int set, Relation relation, @Nullable Scope old, Scope scope) {
    boolean done = relation.isDone();
    if (set <= END || (done && old == scope)) {
      return set;
    }
    int known = results.get(scope.operation, set, relation.id);
    if (known != UNKNOWN) {
      return known;
    }
    if (!stopped && results.asked > nextLook) {
      nextLook = results.asked + LOOK_EVERY;
      stopped = mustStop.getAsBoolean();
    }
    if (stopped) {
      return done ? set : EMPTY;
    }
    int level = scope.level;
    int[] page = nodes.page(set);
    int first = first(set);
    int end = end(page, first);
    OpenNode node = open[level];
    if (relation.level > level) {
      for (int i = first; i < end; i += 2) {
        follow(node, page[i], page[i], page[i + 1], relation, old, scope);
      }
    } else if (relation.open == 0 && relation.from.length * 8 < end - first) {
      for (int entry = 0; entry < relation.from.length; entry++) {
        int child = nodes.child(set, relation.from[entry]);
        if (child != EMPTY) {
          follow(
              node,
              relation.from[entry],
              relation.to[entry],
              child,
              relation.next[entry],
              old,
              scope);
        }
      }
    } else {
      for (int i = first; i < end; i += 2) {
        int value = page[i];
        for (int entry = relation.firstFor(value);
            entry >= 0;
            entry = relation.nextFor(value, entry)) {
          follow(
              node,
              value,
              relation.give(entry, value),
              page[i + 1],
              relation.next[entry],
              old,
              scope);
        }
      }
    }
    while (scope.active.length > 0 && node.hasChanges()) {
      int value = node.nextChange();
      for (Relation own : scope.active) {
        for (int entry = own.firstFor(value); entry >= 0; entry = own.nextFor(value, entry)) {
          int given = own.give(entry, value);
          if (given != value) {
            Scope below = scope.below(value);
            node.add(
                diagrams, given, fire(node.get(value), own.next[entry], below, scope.below(given)));
          }
        }
      }
    }
    return results.put(scope.operation, set, relation.id, node.close(diagrams));
  }

  private void follow(
      OpenNode node, int from, int to, int child, Relation rest, @Nullable Scope old, Scope scope) {
    node.add(
        diagrams, to, fire(child, rest, old == null ? null : old.below(from), scope.below(to)));
  }
}
