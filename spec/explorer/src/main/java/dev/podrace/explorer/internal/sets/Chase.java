package dev.podrace.explorer.internal.sets;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.search.Turn;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Learns rows ahead of need, on random walks from single states: where a new row leads, more are
 * likely. It only saves rounds. Whatever it misses is found by {@link Coverage}.
 */
final class Chase {
  /** About one step in so many is a disturbance or a fault, while one can happen. */
  private static final int CALM_STEPS = 64;

  /** How many states it has looked at. */
  long visits;

  private final Lessons lessons;
  private final SplittableRandom random = new SplittableRandom(0);
  private final Deque<StateVector> open = new ArrayDeque<>();

  // For each question, its row in the state at hand, and the slots that this reads, modulo 64.
  private @Nullable Row[] rows = {};
  private long[] reads = {};

  /** The questions whose rows have a step to choose. */
  private int[] choices = {};

  Chase(Lessons lessons) {
    this.lessons = lessons;
  }

  /** Takes so many steps from where each new row leads, until none is left or so many are known. */
  void from(StateVector start, int steps, long maxRows) {
    open.add(start.copy());
    while (!open.isEmpty() && lessons.rows < maxRows) {
      StateVector state = open.removeLast();
      long changed = -1;
      for (int step = 0; step <= steps; step++) {
        int count = visit(state, changed, random.nextInt(CALM_STEPS) == 0);
        if (count == 0) {
          break;
        }
        int[] changes = requireNonNull(rows[choices[random.nextInt(count)]]).successors()[0];
        Row.apply(changes, state);
        changed = maskOf(changes);
      }
    }
    open.clear();
  }

  /** Returns the number of choices. */
  private int visit(StateVector state, long changed, boolean disturbed) {
    visits++;
    int edition = lessons.edition;
    int questions = lessons.moves.size();
    if (rows.length < questions) {
      rows = Arrays.copyOf(rows, questions);
      reads = Arrays.copyOf(reads, questions);
      choices = new int[questions];
    }
    int count = 0;
    for (int i = 0; i < questions; i++) {
      Question question = lessons.moves.get(i);
      Row row = rows[i];
      if (row == null || (reads[i] & changed) != 0) {
        row = rowIn(question, state);
        rows[i] = row;
        reads[i] = maskOf(row.guard());
      }
      if (row.leadsOn() && (disturbed || question.kind == Turn.Kind.PLAIN)) {
        choices[count++] = i;
      }
    }
    // A row from before a key appeared may not apply any more, and would lead to no real state.
    return edition == lessons.edition ? count : visit(state, -1, disturbed);
  }

  private Row rowIn(Question question, StateVector state) {
    Row row = question.find(state);
    if (row == null) {
      row = lessons.rowIn(question, state);
      for (int[] changes : row.successors()) {
        StateVector next = state.copy();
        Row.apply(changes, next);
        open.add(next);
      }
    }
    return row;
  }

  private static long maskOf(int[] pairs) {
    long mask = 0;
    for (int i = 0; i < pairs.length; i += 2) {
      mask |= 1L << pairs[i];
    }
    return mask;
  }
}
