package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.diagram.Diagrams;
import dev.podrace.explorer.internal.diagram.Projection;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the states of a set to which no row of a question applies. It looks only at the slots that
 * rows have read: first those of the whole question, and then those of each position.
 */
final class Coverage {
  private final Diagrams diagrams;
  private final Layout layout;
  private final Lessons lessons;
  private final Question question;

  /** For some slots, values of them that are known to decide which row applies. */
  private final Map<BitSet, Integer> decided = new HashMap<>();

  Coverage(Diagrams diagrams, Layout layout, Lessons lessons, Question question) {
    this.diagrams = diagrams;
    this.layout = layout;
    this.lessons = lessons;
    this.question = question;
  }

  void keep(IntUnaryOperator keeper) {
    decided.replaceAll((slots, set) -> keeper.applyAsInt(set));
  }

  /** Hands states to {@code learner}, which must learn their rows, until each state has one. */
  void complete(int set, Consumer<StateVector> learner) {
    BitSet done = new BitSet();
    Cut wide = null;
    BitSet wideReads = new BitSet();
    int[] leads = {};
    while (true) {
      if (wide == null || !wideReads.equals(question.reads)) {
        wideReads = (BitSet) question.reads.clone();
        wide = new Cut(set, layout.slots, wideReads, null);
        leads = leadsIn(wide);
      }
      Map<BitSet, BitSet> leadsByReads = new LinkedHashMap<>();
      for (int lead : leads) {
        if (!done.get(lead)) {
          leadsByReads.computeIfAbsent(question.readsAt(lead), any -> new BitSet()).set(lead);
        }
      }
      if (leadsByReads.isEmpty()) {
        return;
      }
      for (Map.Entry<BitSet, BitSet> alike : leadsByReads.entrySet()) {
        Cut narrow = new Cut(wide.parts, wide.slots, alike.getKey(), alike.getValue());
        int known = decided.getOrDefault(alike.getKey(), Diagrams.EMPTY);
        Walk walk = new Walk(wide, narrow, learner);
        walk.from(question.root, diagrams.minus(narrow.parts, known), narrow.slots);
        if (walk.edition == lessons.edition) {
          alike.getValue().andNot(walk.undecided);
          done.or(alike.getValue());
          if (walk.undecided.isEmpty()) {
            decided.put(alike.getKey(), diagrams.union(known, narrow.parts));
          }
        }
      }
    }
  }

  private int[] leadsIn(Cut cut) {
    int level = indexOf(question.lead, cut.slots);
    if (level < 0) {
      return new int[] {lessons.initial.get(question.lead)};
    }
    boolean[] kept = new boolean[cut.slots.length];
    kept[level] = true;
    int[] edges = diagrams.split(new Projection(diagrams, kept).of(cut.parts), 0);
    return IntStream.range(0, edges.length / 2)
        .map(i -> lessons.codes.valueOf(question.lead, edges[2 * i]))
        .toArray();
  }

  private static int indexOf(int slot, int[] slots) {
    for (int i = 0; i < slots.length; i++) {
      if (slots[i] == slot) {
        return i;
      }
    }
    return -1;
  }

  /** A set, cut down to some slots and perhaps to some values of the lead. */
  private final class Cut {
    final int[] slots;
    final int parts;
    private final int set;
    private final Projection projection;

    Cut(int set, int[] slotsOfSet, BitSet wanted, @Nullable BitSet leads) {
      boolean[] kept = new boolean[slotsOfSet.length];
      for (int level = 0; level < kept.length; level++) {
        kept[level] = wanted.get(slotsOfSet[level]);
      }
      BitSet passing = leads == null ? null : (BitSet) leads.clone();
      this.set = set;
      this.slots = Arrays.stream(slotsOfSet).filter(wanted::get).toArray();
      this.projection =
          passing == null
              ? new Projection(diagrams, kept)
              : new Projection(
                  diagrams,
                  kept,
                  indexOf(question.lead, slotsOfSet),
                  code -> passing.get(lessons.codes.valueOf(question.lead, code)));
      this.parts = projection.of(set);
    }

    int[] wholeOf(int[] part) {
      return projection.wholeOf(part, set);
    }
  }

  /** Takes a set down the question's tree, and splits it at each fork. */
  private final class Walk {
    /** The tree is built anew when this changes, which ends the walk. */
    final int edition = lessons.edition;

    /** The leads for which a fork asked for a slot that was cut off. */
    final BitSet undecided = new BitSet();

    private final Cut wide;
    private final Cut narrow;
    private final Consumer<StateVector> learner;
    private final StateVector way = lessons.initial.copy();

    Walk(Cut wide, Cut narrow, Consumer<StateVector> learner) {
      this.wide = wide;
      this.narrow = narrow;
      this.learner = learner;
    }

    void from(Question.Branch branch, int set, int[] slots) {
      if (branch.row != null || set == Diagrams.EMPTY) {
        return;
      }
      int level = indexOf(branch.slot, slots);
      if (level >= 0) {
        int[] rest = new int[slots.length - 1];
        System.arraycopy(slots, 0, rest, 0, level);
        System.arraycopy(slots, level + 1, rest, level, rest.length - level);
        int[] parts = diagrams.split(set, level);
        for (int i = 0; i < parts.length; i += 2) {
          way.set(branch.slot, lessons.codes.valueOf(branch.slot, parts[i]));
          follow(branch, parts[i + 1], rest);
        }
      } else if (layout.levelOf(branch.slot) < 0) {
        follow(branch, set, slots);
      } else {
        undecided.set(way.get(question.lead));
      }
    }

    private void follow(Question.Branch fork, int set, int[] slots) {
      int value = way.get(fork.slot);
      if (edition == lessons.edition && fork.children.get(value) == null) {
        int[] rest = diagrams.anyOf(set, slots.length);
        for (int level = 0; level < slots.length; level++) {
          way.set(slots[level], lessons.codes.valueOf(slots[level], rest[level]));
        }
        int[] part =
            Arrays.stream(narrow.slots)
                .map(slot -> lessons.codes.of(slot, way.get(slot)))
                .toArray();
        learner.accept(layout.stateOf(wide.wholeOf(narrow.wholeOf(part))));
      }
      if (edition == lessons.edition) {
        from(Objects.requireNonNull(fork.children.get(value)), set, slots);
      }
    }
  }
}
