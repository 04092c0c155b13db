package dev.podrace.explorer;

import java.util.Arrays;

/**
 * The steps that one actor can take from a state without changing anything but its own position.
 * Under lazy reads a stored state stands for all states in which actors are further along theirs.
 * docs/explorer.md has the argument that this keeps safety and liveness.
 */
final class ReadChain {
  /** The value of {@link #end} when the actor can go on reading for ever. */
  static final int LOOPS = 0;

  final Actor actor;

  /** {@code positions[i]} is where the actor is after {@code i} reads, up to {@link #length}. */
  int[] positions = new int[16];

  int length;

  /** What stops the chain: {@link #LOOPS}, or a negative answer of {@link Stepper#peek}. */
  int end;

  /** After {@link #split}: each number of reads that may have come before the write. */
  int[] branches = new int[16];

  int branchCount;

  private final Stepper stepper;

  /** The slots that the whole chain depends on, and those that each step does, modulo 64. */
  private long read;

  private long[] readBy = new long[16];
  private int[] walked = new int[16];

  ReadChain(Actor actor, Stepper stepper) {
    this.actor = actor;
    this.stepper = stepper;
    positions[0] = -1; // No actor is there, so the first state is followed in full.
  }

  void follow(int[] vector) {
    walk(vector, 0, 0);
  }

  /** Like {@link #follow}, given the slots that differ from the state that was followed last. */
  void follow(int[] vector, long changed) {
    if (positions[0] != vector[actor.slot]) {
      walk(vector, 0, 0);
    } else if ((read & changed) != 0) {
      walk(vector, length, changed);
    }
  }

  /** Keeps those of the first {@code known} steps that start where they did and saw no change. */
  private void walk(int[] vector, int known, long changed) {
    read = 0;
    length = 0;
    positions[0] = vector[actor.slot];
    int reusable = known;
    while (true) {
      if (length < reusable && (readBy[length] & changed) == 0) {
        stepper.read = readBy[length];
        end = positions[length + 1];
      } else {
        stepper.read = 0;
        end = stepper.peek(actor, positions[length], vector);
        reusable = length < reusable && end == positions[length + 1] ? reusable : 0;
      }
      read |= stepper.read;
      if (end < 0) {
        return;
      }
      if (length == readBy.length) {
        readBy = Arrays.copyOf(readBy, length * 2);
      }
      readBy[length] = stepper.read;
      positions = withRoomFor(positions, ++length);
      positions[length] = end;
      if (indexOf(end, positions, length) >= 0) {
        end = LOOPS;
        return;
      }
    }
  }

  /** The chain of no reads, for a search without the reduction. */
  void stay(int[] vector) {
    length = 0;
    positions[0] = vector[actor.slot];
    end = Math.min(stepper.peek(actor, positions[0], vector), Stepper.WRITES);
  }

  /** Says whether the actor can be treated fairly without ever changing this state. */
  boolean isAtRest() {
    return end != Stepper.WRITES;
  }

  boolean reaches(int position) {
    return indexOf(position, positions, length + 1) >= 0;
  }

  /**
   * Finds the positions needed to stand for this whole chain once another actor has written: its
   * start, and the place after each read that would now go differently.
   *
   * @param changed the slots that the write changed, modulo 64
   * @param wakeUp {@link Position#WOKEN} if the write woke this actor, else 0
   * @return whether the start alone will not do
   */
  boolean split(int[] after, long changed, int wakeUp) {
    boolean onePosition = length == 0 || (length == 1 && positions[1] == positions[0]);
    if (onePosition || (wakeUp == 0 && (read & changed) == 0)) {
      return false;
    }
    branchCount = 1;
    branches[0] = 0;
    for (int i = 0; i < length; i++) {
      if ((wakeUp != 0 || (readBy[i] & changed) != 0)
          && stepper.peek(actor, positions[i] | wakeUp, after) != (positions[i + 1] | wakeUp)) {
        branches = withRoomFor(branches, branchCount);
        branches[branchCount++] = i + 1;
      }
    }
    for (int i = 0; i < branchCount && branchCount > 1; i++) {
      i = dropCoveredBy(i, after, wakeUp);
    }
    return branchCount > 1 || branches[0] != 0;
  }

  /**
   * Takes the place of {@link #split} when the write restarts this actor. Every position then leads
   * to the same state, but fairness must see that the actor could have taken a step first.
   *
   * @return whether there is such a step to show
   */
  boolean cutOff() {
    branchCount = 1;
    branches[0] = 1;
    return length > 0 && !isAtRest();
  }

  /** Drops the branches that lie on this branch's new chain, and returns its new index. */
  private int dropCoveredBy(int branch, int[] after, int wakeUp) {
    int reads = branches[branch];
    int count = 0;
    int position = positions[reads] | wakeUp;
    while (position >= 0 && indexOf(position, walked, count) < 0) {
      walked = withRoomFor(walked, count);
      walked[count++] = position;
      position = stepper.peek(actor, position, after);
    }
    int kept = 0;
    int index = 0;
    for (int i = 0; i < branchCount; i++) {
      int distance = indexOf(positions[branches[i]] | wakeUp, walked, count);
      // Standing still must not hide progress: fairness would take the actor for a starved one.
      boolean covered = distance >= 0 && (reads > 0 || isAtRest() || distance >= branches[i]);
      if (i == branch) {
        index = kept;
      }
      if (i == branch || !covered) {
        branches[kept++] = branches[i];
      }
    }
    branchCount = kept;
    return index;
  }

  private int[] withRoomFor(int[] array, int index) {
    Stepper.requireEnding(actor, index);
    return index < array.length ? array : Arrays.copyOf(array, index * 2);
  }

  private static int indexOf(int position, int[] among, int count) {
    for (int i = 0; i < count; i++) {
      if (among[i] == position) {
        return i;
      }
    }
    return -1;
  }
}
