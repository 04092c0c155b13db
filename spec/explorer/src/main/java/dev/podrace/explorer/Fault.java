package dev.podrace.explorer;

import java.util.function.Predicate;

/** A way for calls to fail. Unless told otherwise it fails one call, which then has no effect. */
public final class Fault {
  final String name;
  final int index;
  final Predicate<Call> calls;
  final Reply reply;
  final Cost cost;

  boolean takesEffect;

  /** The slot that says that a permanent fault has struck, or -1 for a passing one. */
  int struckSlot = -1;

  private final Model model;

  Fault(Model model, String name, int index, Predicate<Call> calls, Throwable error, Cost cost) {
    this.model = model;
    this.name = name;
    this.index = index;
    this.calls = calls;
    this.reply = Reply.throwing(error);
    this.cost = cost;
  }

  /** Makes the call take effect although its caller sees the error, as after a timeout. */
  public Fault takesEffect() {
    model.requireOpen();
    takesEffect = true;
    return this;
  }

  /** Makes every later matching call fail too, at no further cost. */
  public Fault permanent() {
    struckSlot = model.newSlot();
    return this;
  }

  boolean canStrike(int[] vector, Footprint reads) {
    return cost.isAffordable(vector, reads) && !hasStruckForGood(vector, reads);
  }

  boolean hasStruckForGood(int[] vector, Footprint reads) {
    if (struckSlot < 0) {
      return false;
    }
    reads.add(struckSlot);
    return vector[struckSlot] != 0;
  }
}
