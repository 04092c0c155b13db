package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.function.Predicate;

/** A fault, as the engine sees it. */
public final class Failure {
  public final String name;
  public boolean takesEffect;

  /** The slot that says that a permanent fault has struck, or -1 for a passing one. */
  public int struckSlot = -1;

  final Predicate<Object> calls;
  final Reply reply;
  final Cost cost;

  public Failure(String name, Predicate<Object> calls, Throwable error, Cost cost) {
    this.name = name;
    this.calls = calls;
    this.reply = Reply.throwing(error);
    this.cost = cost;
  }

  public boolean canStrike(StateVector vector, Footprint reads) {
    return cost.isAffordable(vector, reads) && !hasStruckForGood(vector, reads);
  }

  boolean hasStruckForGood(StateVector vector, Footprint reads) {
    return struckSlot >= 0 && reads.read(vector, struckSlot) != 0;
  }
}
