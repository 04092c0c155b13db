package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.diagram.Relation;
import dev.podrace.explorer.internal.replay.Position;
import dev.podrace.explorer.internal.state.StateVector;

/**
 * The answer to a question in all the states that have some values.
 *
 * @param guard pairs of a slot and its value, in the order in which they were read. An actor's own
 *     position comes first, here and in each successor
 * @param successors for each, pairs of a slot and what it becomes: a value, or {@link
 *     dev.podrace.explorer.internal.diagram.Relation#MARKED} for an actor that is woken
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Row(int[] guard, Outcome outcome, int[][] successors) {
  enum Outcome {
    /** The actor is idle, or its step changes nothing at all. A condition is false. */
    NOTHING,
    BLOCKED,
    READS,
    WRITES,
    /** A condition is true. */
    TRUE
  }

  static final int[][] NO_SUCCESSORS = {};

  /** Returns the value that the guard demands of a slot, or -1. */
  int demands(int slot) {
    for (int i = 0; i < guard.length; i += 2) {
      if (guard[i] == slot) {
        return guard[i + 1];
      }
    }
    return -1;
  }

  boolean leadsOn() {
    return successors.length > 0;
  }

  boolean onlyReads() {
    return outcome == Outcome.READS;
  }

  static void apply(int[] changes, StateVector state) {
    for (int i = 0; i < changes.length; i += 2) {
      int slot = changes[i];
      state.set(
          slot,
          changes[i + 1] == Relation.MARKED ? state.get(slot) | Position.WOKEN : changes[i + 1]);
    }
  }
}
