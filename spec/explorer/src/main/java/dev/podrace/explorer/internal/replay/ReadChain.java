package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.StateVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The steps that one actor can take from a state without changing anything but its own position.
 * Under lazy reads a stored state stands for all states in which actors are further along theirs.
 * docs/explorer.md has the argument that this keeps safety and liveness.
 */
public final class ReadChain {
  /** The value of {@link #end} when the actor can go on reading for ever. */
  static final int LOOPS = 0;

  public final Agent actor;

  /** {@code positions[i]} is where the actor is after {@code i} reads, up to {@link #length}. */
  public final int[] positions;

  public final int length;

  /** What stops the chain: {@link #LOOPS}, or a negative answer of {@link Stepper#peek}. */
  public final int end;

  private ReadChain(Agent actor, int[] positions, int length, int end) {
    this.actor = actor;
    this.positions = positions;
    this.length = length;
    this.end = end;
  }

  /** Says whether the actor can go on for ever, and change nothing. */
  public boolean onlyReads() {
    return end == LOOPS;
  }

  public static ReadChain follow(Stepper stepper, Agent actor, StateVector vector) {
    return follow(stepper, actor, vector.get(actor.slot), vector);
  }

  private static ReadChain follow(Stepper stepper, Agent actor, int start, StateVector vector) {
    int[] positions = new int[12];
    positions[0] = start;
    // Positions modulo 64, which mostly spares the search for a loop.
    long passed = 1L << start;
    for (int length = 0; ; ) {
      int next = stepper.peek(actor, positions[length], vector);
      if (next < 0) {
        return new ReadChain(actor, positions, length, next);
      }
      if (++length == positions.length) {
        Stepper.requireEnding(actor, length);
        positions = Arrays.copyOf(positions, length * 2);
      }
      positions[length] = next;
      if ((passed & (1L << next)) != 0 && indexOf(next, positions, length) >= 0) {
        return new ReadChain(actor, positions, length, LOOPS);
      }
      passed |= 1L << next;
    }
  }

  /**
   * Returns the chain of no reads, for a search without the reduction. A step that changes nothing
   * at all is no transition.
   */
  public static ReadChain stay(Stepper stepper, Agent actor, StateVector vector) {
    int position = vector.get(actor.slot);
    int next = stepper.peek(actor, position, vector);
    int end = next == position ? LOOPS : Math.min(next, Stepper.WRITES);
    return new ReadChain(actor, new int[] {position}, 0, end);
  }

  /** Returns a chain that has not been looked at, for a step that follows no reads. */
  public static ReadChain none(Agent actor, int position) {
    return new ReadChain(actor, new int[] {position}, 0, Stepper.IDLE);
  }

  public static boolean areAllAtRest(Stepper stepper, Program program, StateVector vector) {
    return program.fairActors().stream()
        .allMatch(actor -> follow(stepper, actor, vector).isAtRest());
  }

  /** Says whether the actor can be treated fairly without ever changing this state. */
  boolean isAtRest() {
    return end != Stepper.WRITES;
  }

  /** Says whether the chain stands for more than its first position. */
  public boolean goesSomewhere() {
    return length > 0 && positions[1] != positions[0];
  }

  boolean reaches(int position) {
    return distanceTo(position) >= 0;
  }

  /**
   * Finds the positions needed to stand for this whole chain once another actor has written: its
   * start, and the place after each read that would now go differently.
   *
   * @param wakeUp {@link Position#WOKEN} if the write woke this actor, else 0
   * @return each number of reads that may have come before the write
   */
  public int[] split(Stepper stepper, StateVector after, int wakeUp) {
    int[] branches = new int[length + 1];
    int count = 1;
    for (int i = 0; i < length; i++) {
      if (stepper.peek(actor, positions[i] | wakeUp, after) != (positions[i + 1] | wakeUp)) {
        branches[count++] = i + 1;
      }
    }
    for (int i = 0; i < count && count > 1; i++) {
      int reads = branches[i];
      ReadChain onward = follow(stepper, actor, positions[reads] | wakeUp, after);
      int kept = 0;
      for (int other = 0; other < count; other++) {
        if (branches[other] == reads) {
          i = kept;
          branches[kept++] = reads;
        } else if (!isCovered(branches[other], reads, onward, wakeUp)) {
          branches[kept++] = branches[other];
        }
      }
      count = kept;
    }
    return Arrays.copyOf(branches, count);
  }

  /** Says whether a branch lies on {@code onward}, the new chain of the branch {@code by}. */
  private boolean isCovered(int branch, int by, ReadChain onward, int wakeUp) {
    int distance = onward.distanceTo(positions[branch] | wakeUp);
    // Standing still must not hide progress: fairness would take the actor for a starved one.
    return distance >= 0 && (by > 0 || isAtRest() || distance >= branch);
  }

  private int distanceTo(int position) {
    return indexOf(position, positions, length + 1);
  }

  private static int indexOf(int position, int[] among, int count) {
    for (int i = 0; i < count; i++) {
      if (among[i] == position) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ReadChain that
        && actor == that.actor
        && end == that.end
        && Arrays.equals(positions, 0, length + 1, that.positions, 0, that.length + 1);
  }

  @Override
  public int hashCode() {
    int hash = actor.slot;
    for (int i = 0; i <= length; i++) {
      hash = hash * 0x61C88647 + positions[i];
    }
    return hash + end;
  }
}
