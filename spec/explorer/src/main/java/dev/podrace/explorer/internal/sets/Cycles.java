package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.diagram.Relation;
import dev.podrace.explorer.internal.liveness.StrongComponents;
import dev.podrace.explorer.internal.search.Edges;
import dev.podrace.explorer.internal.state.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows that may lie on a cycle. On a cycle each slot comes back to its value, so a row is left
 * out if the remaining rows cannot undo one of its changes. That leaves out nearly all that write.
 */
final class Cycles {
  /** The steps of one actor that change one slot, other than its own position. */
  record Change(int actor, int slot) {
    boolean isMadeBy(Row row) {
      return changesOf(row).anyMatch(this::equals);
    }
  }

  private final Codes codes;

  /** For each slot, the number of its first value among those of all slots. */
  private final int[] firsts;

  private final List<Row> left = new ArrayList<>();
  private final Set<Change> ruledOut = new HashSet<>();

  /**
   * For each value, a number that it shares with those that it can turn into and come back from.
   */
  private int[] components = {};

  /** The slots of the {@link #changes}. */
  private final BitSet stirred = new BitSet();

  Cycles(Lessons lessons, List<Question> fair) {
    this.codes = lessons.codes;
    this.firsts = new int[lessons.program.census() + 1];
    for (int slot = 1; slot < firsts.length; slot++) {
      firsts[slot] = firsts[slot - 1] + codes.count(slot - 1);
    }
    fair.forEach(question -> question.rows.stream().filter(Row::leadsOn).forEach(left::add));
    thinOut();
  }

  /** Returns the changes that may be made on a cycle. */
  List<Change> changes() {
    return left.stream().flatMap(Cycles::changesOf).distinct().toList();
  }

  /** Takes note that no cycle has this change. */
  void ruleOut(Change change) {
    ruledOut.add(change);
    thinOut();
  }

  private void thinOut() {
    do {
      components = componentsUnder(left);
    } while (left.removeIf(row -> !mayHave(row)));
    stirred.clear();
    changes().forEach(change -> stirred.set(change.slot()));
  }

  private static Stream<Change> changesOf(Row row) {
    int[] changes = row.successors()[0];
    return IntStream.range(1, changes.length / 2)
        .mapToObj(i -> new Change(changes[0], changes[2 * i]));
  }

  /** Says whether, on a cycle, the row applies until its own actor moves. */
  boolean lasts(Row row) {
    for (int i = 0; i < row.guard().length; i += 2) {
      if (stirred.get(row.guard()[i])) {
        return false;
      }
    }
    return true;
  }

  boolean mayHave(Row row) {
    if (!row.leadsOn()) {
      return false;
    }
    int[] changes = row.successors()[0];
    for (int i = 0; i < changes.length; i += 2) {
      if (i > 0 && ruledOut.contains(new Change(changes[0], changes[i]))) {
        return false;
      }
      int from = row.demands(changes[i]);
      if (from >= 0
          && components[numberOf(changes[i], from)]
              != components[numberOf(changes[i], changes[i + 1])]) {
        return false;
      }
    }
    return true;
  }

  private int numberOf(int slot, int value) {
    return firsts[slot] + codes.of(slot, value);
  }

  private int[] componentsUnder(List<Row> steps) {
    int values = firsts[firsts.length - 1];
    Graph graph = new Graph(values);
    Set<List<Integer>> unread = new HashSet<>();
    for (Row row : steps) {
      int[] changes = row.successors()[0];
      for (int i = 0; i < changes.length; i += 2) {
        int slot = changes[i];
        int to = changes[i + 1];
        int from = row.demands(slot);
        if (from >= 0) {
          graph.add(numberOf(slot, from), numberOf(slot, to));
        } else if (unread.add(List.of(slot, to))) {
          for (int code = 0; code < codes.count(slot); code++) {
            graph.add(
                firsts[slot] + code,
                to == Relation.MARKED ? firsts[slot] + (code | 1) : numberOf(slot, to));
          }
        }
      }
    }
    int[] found = new int[values];
    StrongComponents.forEach(
        values,
        graph,
        members -> {
          for (int member : members) {
            found[member] = members[0];
          }
        });
    return found;
  }

  /** Each value's edges are a linked list. Edge 0 ends it. */
  private static final class Graph implements Edges {
    private final int[] latest;
    private final IntList earlier = new IntList();
    private final IntList targets = new IntList();

    Graph(int values) {
      latest = new int[values];
      earlier.add(0);
      targets.add(0);
    }

    void add(int from, int to) {
      earlier.add(latest[from]);
      latest[from] = targets.size();
      targets.add(to);
    }

    @Override
    public void leave(int value, Sink sink) {
      for (int edge = latest[value]; edge != 0; edge = earlier.get(edge)) {
        sink.accept(targets.get(edge), 0);
      }
    }
  }
}
