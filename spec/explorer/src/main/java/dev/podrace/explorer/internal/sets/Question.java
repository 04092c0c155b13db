package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.search.Turn;
import dev.podrace.explorer.internal.state.IntMap;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pure function of the state, with the rows that are known of it. They form a tree, in which each
 * fork asks for a slot, so no two rows apply to one state.
 */
final class Question {
  /** A fork, or with a row a leaf. */
  static final class Branch extends IntMap.Entry {
    private static final IntMap<Branch> NONE = new IntMap<>();

    final int slot;
    final @Nullable Row row;
    final IntMap<Branch> children;

    private Branch(int value, Row row, int at) {
      super(value);
      boolean isLeaf = at == row.guard().length;
      this.slot = isLeaf ? -1 : row.guard()[at];
      this.row = isLeaf ? row : null;
      this.children = isLeaf ? NONE : new IntMap<>();
    }
  }

  // Whose steps it is about, unless it is a condition.
  final @Nullable Agent actor;
  final Turn.@Nullable Kind kind;

  /** The slot that it asks for first: its actor's position, or any one for a condition. */
  final int lead;

  final Function<StateVector, Row> answer;

  final List<Row> rows = new ArrayList<>();

  /** The slots that any row has read. */
  final BitSet reads = new BitSet();

  /** For each value of the lead, the slots that its rows have read. The sets never change. */
  private final List<BitSet> readsByLead = new ArrayList<>();

  private final Map<BitSet, BitSet> shapes = new HashMap<>();
  private final Set<Row.Outcome> outcomes = EnumSet.noneOf(Row.Outcome.class);
  private final BitSet leadAlone = new BitSet();

  /** It asks for the lead. */
  Branch root;

  Question(@Nullable Agent actor, Turn.@Nullable Kind kind, Function<StateVector, Row> answer) {
    this.actor = actor;
    this.kind = kind;
    this.lead = actor == null ? Program.CRASHED : actor.slot;
    this.answer = answer;
    this.root = newRoot();
    reads.set(lead);
    leadAlone.set(lead);
  }

  private Branch newRoot() {
    return new Branch(0, new Row(new int[] {lead, 0}, Row.Outcome.NOTHING, Row.NO_SUCCESSORS), 0);
  }

  /** Equal sets are one object. */
  BitSet readsAt(int leadValue) {
    return leadValue < readsByLead.size() ? readsByLead.get(leadValue) : leadAlone;
  }

  @Nullable Row find(StateVector state) {
    Branch branch = root;
    while (branch != null && branch.row == null) {
      branch = branch.children.get(state.get(branch.slot));
    }
    return branch == null ? null : branch.row;
  }

  /** Says whether any row has this outcome. */
  boolean has(Row.Outcome outcome) {
    return outcomes.contains(outcome);
  }

  /** Adds a row, unless it is known. */
  boolean add(Row row) {
    int[] guard = row.guard();
    Branch branch = root;
    boolean isNew = false;
    for (int at = 0; at < guard.length; at += 2) {
      if (branch.slot != guard[at]) {
        throw new IllegalStateException("two rows read different slots after the same values");
      }
      Branch child = branch.children.get(guard[at + 1]);
      if (child == null) {
        child = new Branch(guard[at + 1], row, at + 2);
        branch.children.put(child);
        isNew = true;
      }
      branch = child;
    }
    if (!isNew) {
      return false;
    }
    rows.add(row);
    outcomes.add(row.outcome());
    noteReads(guard);
    return true;
  }

  /** Forgets the rows, and returns them. */
  List<Row> clear() {
    List<Row> old = List.copyOf(rows);
    rows.clear();
    root = newRoot();
    return old;
  }

  private void noteReads(int[] guard) {
    BitSet known = readsAt(guard[1]);
    BitSet grown = known;
    for (int at = 0; at < guard.length; at += 2) {
      if (!grown.get(guard[at])) {
        grown = (BitSet) grown.clone();
        grown.set(guard[at]);
      }
    }
    if (!grown.equals(known)) {
      while (readsByLead.size() <= guard[1]) {
        readsByLead.add(leadAlone);
      }
      readsByLead.set(guard[1], shapes.computeIfAbsent(grown, same -> same));
      reads.or(grown);
    }
  }
}
