package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.world.Move;
import dev.podrace.junit.internal.world.World;
import java.util.List;

/**
 * A run that breaks a rule.
 *
 * @param rules the broken rules, the user's first
 * @param loopStart the index from which the steps repeat for ever, or -1 if the last one breaks the
 *     rule
 * @param remark what a reader must know besides
 */
record Finding(List<String> rules, World start, List<Taken> steps, int loopStart, String remark) {
  /** A move, and what came of it. */
  record Taken(Move move, Move.Step step) {}

  World last() {
    return steps.isEmpty() ? start : steps.get(steps.size() - 1).step().world();
  }
}
