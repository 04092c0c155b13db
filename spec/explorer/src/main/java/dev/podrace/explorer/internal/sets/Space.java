package dev.podrace.explorer.internal.sets;

import static dev.podrace.explorer.internal.diagram.Diagrams.EMPTY;

import dev.podrace.explorer.internal.diagram.Diagrams;
import dev.podrace.explorer.internal.diagram.Images;
import dev.podrace.explorer.internal.diagram.Saturation;
import dev.podrace.explorer.internal.diagram.Sifting;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Sets of a model's states. A bare number stands for a set only until the next {@link #close},
 * {@link #learn} or {@link #tidy}, which may free or rebuild the diagrams. A {@link Kept} one
 * lasts.
 */
final class Space {
  final class Kept implements AutoCloseable {
    int set;

    private Kept(int set) {
      this.set = set;
    }

    @Override
    public void close() {
      kept.remove(this);
    }
  }

  /** The ints that nodes may take before any are freed. */
  private static final long MIN_ROOM = 1 << 24;

  /** Operations on diagrams recurse once for each level. */
  private static final int MAX_LEVELS = 1_000;

  // What limits a chase.
  private static final int FIRST_ROWS = 2_000;
  private static final int MIN_STEPS = 20;
  private static final int MAX_STEPS = 120;
  private static final int WORK_PER_STEP = 16;

  // Amounts of work.
  private static final int FIRST_SIFTING = 1 << 18;
  private static final int MIN_SIFTING_EFFORT = 1 << 20;

  /** An order whose cost has fallen below this share may well get better soon again. */
  private static final double UNSETTLED = 0.7;

  final Lessons lessons;
  final Diagrams diagrams;
  final Chase chase;

  private final Runnable pulse;
  private final List<Kept> kept = new ArrayList<>();
  private final Map<Question, Coverage> coverages = new LinkedHashMap<>();
  private Layout layout;
  private final long maxRoom;
  private long room;

  /** The work at which the order of the levels is next improved. */
  private long nextSifting;

  /** Calls {@code pulse} every few milliseconds. An exception from it ends the search. */
  Space(Lessons lessons, long maxRoom, Runnable pulse) {
    this.diagrams = new Diagrams(maxRoom);
    this.maxRoom = maxRoom;
    this.room = Math.min(MIN_ROOM, maxRoom);
    this.nextSifting = Math.min(FIRST_SIFTING, maxRoom);
    this.lessons = lessons;
    this.pulse = pulse;
    this.chase = new Chase(lessons);
    this.layout = new Layout(new int[0], lessons.initial, lessons.codes);
  }

  Layout layout() {
    return layout;
  }

  Kept keep(int set) {
    Kept one = new Kept(set);
    kept.add(one);
    return one;
  }

  int setOf(StateVector state) {
    return diagrams.of(layout.vectorOf(state));
  }

  boolean contains(int set, StateVector state) {
    return diagrams.contains(set, layout.vectorOf(state), 0);
  }

  int after(int set, Steps steps) {
    return Images.after(diagrams, set, steps.all());
  }

  /** Returns the states of a set from which a step leads into {@code target}. */
  int before(int set, Steps steps, int target) {
    return Images.before(diagrams, set, steps.all(), target);
  }

  /** Like {@link #close}, but learns the rows of all the states on the way. */
  void closeLearning(Kept states, Steps steps) {
    do {
      close(states, steps);
    } while (learn(states, lessons.moves));
  }

  /** Adds to a set all that the known steps lead to. */
  void close(Kept states, Steps steps) {
    while (states.set != EMPTY) {
      tidy();
      Saturation saturation =
          new Saturation(
              diagrams,
              layout.slots.length,
              () -> {
                pulse.run();
                return diagrams.size() > room || diagrams.work() > nextSifting;
              });
      int before = states.set;
      states.set = saturation.close(states.set, steps.all());
      if (!saturation.stoppedShort()) {
        return;
      }
      if (diagrams.size() > room) {
        // What was half done is lost, so the next attempt must get further.
        if (room == maxRoom && states.set == before) {
          throw new OutOfMemoryError("no room for the nodes");
        }
        room = Math.min(maxRoom, room + room / 2);
        collect();
      }
    }
  }

  /** Learns the rows of these questions for every state of a set, and says whether any was new. */
  boolean learn(Kept states, List<Question> questions) {
    long before = lessons.rows;
    int edition = lessons.edition;
    long maxRows = 4 * before + FIRST_ROWS;
    // The dearer a round is, the longer it pays to look for the rows of the next.
    int steps =
        (int) Math.min(MAX_STEPS, MIN_STEPS + diagrams.work() / WORK_PER_STEP / (before + 1));
    for (int i = 0; i < questions.size(); i++) {
      Question question = questions.get(i);
      coverages
          .computeIfAbsent(question, any -> new Coverage(diagrams, layout, lessons, question))
          .complete(
              states.set,
              state -> {
                chase.from(state, steps, question.kind == null ? 0 : maxRows);
                lessons.rowIn(question, state);
                pulse.run();
              });
      collectIfFull();
      pulse.run();
    }
    addLevels();
    return lessons.rows != before || lessons.edition != edition;
  }

  /** Frees memory, or improves the order of the levels, if either is due. */
  void tidy() {
    pulse.run();
    if (diagrams.work() > nextSifting) {
      sift();
    }
    collectIfFull();
  }

  private void collectIfFull() {
    if (diagrams.size() > room / 2 || diagrams.isWornOut()) {
      collect();
    }
  }

  private void collect() {
    diagrams.collect(
        keeper -> {
          kept.forEach(each -> each.set = keeper.applyAsInt(each.set));
          coverages.values().forEach(coverage -> coverage.keep(keeper));
        });
    if (diagrams.size() > maxRoom / 3) {
      throw new OutOfMemoryError("no room for the nodes");
    }
    room = Math.min(maxRoom, Math.max(room, 6 * diagrams.size()));
  }

  /** Gives each slot that has begun to change a level, at the top. */
  private void addLevels() {
    if (lessons.changing.size() > MAX_LEVELS) {
      throw new SetSearch.Unsuited("over " + MAX_LEVELS + " parts that change");
    }
    int[] slots = layout.slots;
    for (int slot : lessons.changing) {
      if (layout.levelOf(slot) < 0) {
        int value = lessons.codes.of(slot, lessons.initial.get(slot));
        kept.forEach(each -> each.set = diagrams.prefixed(value, each.set));
        slots = IntStream.concat(IntStream.of(slot), Arrays.stream(slots)).toArray();
      }
    }
    if (slots.length > layout.slots.length) {
      lay(slots);
    }
  }

  private void sift() {
    long start = diagrams.work();
    List<Kept> full = kept.stream().filter(each -> each.set != EMPTY).toList();
    Shapes shapes = new Shapes(lessons, layout);
    Sifting sifting =
        new Sifting(
            diagrams,
            full.stream().mapToInt(each -> each.set).toArray(),
            layout.slots.length,
            shapes.all);
    sifting.pin(
        lessons.program.counters.stream()
            .mapToInt(layout::levelOf)
            .filter(level -> level >= 0)
            .toArray());
    double before = sifting.cost();
    sifting.startFrom(shapes.inLine());
    sifting.improveWithin(Math.max(start / 8, MIN_SIFTING_EFFORT));
    double gain = sifting.cost() / before;
    int[] old = layout.slots;
    int[] sets = sifting.sets();
    for (int i = 0; i < sets.length; i++) {
      full.get(i).set = sets[i];
    }
    lay(Arrays.stream(sifting.order()).map(level -> old[level]).toArray());
    nextSifting = diagrams.work() + (gain < UNSETTLED ? 2 : 8) * diagrams.work();
  }

  private void lay(int[] slots) {
    layout = new Layout(slots, lessons.initial, lessons.codes);
    coverages.clear();
  }
}
