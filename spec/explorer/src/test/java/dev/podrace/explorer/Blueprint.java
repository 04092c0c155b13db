package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.List;

/**
 * A small system as data, so that the explorer, SPIN and {@link Reference} can each be given the
 * same one. Cells hold 0, 1 or 2, and start at 0.
 *
 * @param timerTargets empty, or the actors that the short and the long timer wake
 * @param watched the calls on cell 0 that the monitor follows, or null for no monitor
 * @param bystanders how many actors that are never woken come before each of the others
 */
record Blueprint(
    List<Program> actors,
    List<Program> disturbances,
    int budget,
    List<Failure> faults,
    List<Integer> timerTargets,
    Op watched,
    int bystanders,
    Layout layout) {
  static final int CELLS = 4;
  static final int VALUES = 3;

  /** The cell that a restart resets. */
  static final int VOLATILE_CELL = 1;

  /** The cell that only the heartbeat uses. */
  static final int SPARE_CELL = 3;

  /** As a jump's target: the pass ends. */
  static final int END = -1;

  /** As {@link Instruction#onError}: the pass does not catch the error. */
  static final int UNCAUGHT = -2;

  enum Op {
    /** Branches on whether the cell holds the value. */
    TEST,
    SET,
    /** Branches on whether the cell held the value, and if so moves it on to the next. */
    ADVANCE,
    /** Blocks until the cell holds the value. */
    AWAIT,
    /** Branches on whether the cell's object, listed whole, adds up to the value. */
    SUM,
    /** Sets the cell to the value of its partner. */
    COPY,
    /** Sets the cell and wakes the actor, in one operation. */
    SIGNAL,
    WAKE,
    RESTART,
    /** Arms the short timer (even value) or the long one. */
    ARM,
    /** Cancels the short timer (even value) or the long one. */
    CANCEL;

    boolean callsCell() {
      return compareTo(SIGNAL) <= 0;
    }
  }

  /**
   * How the system is declared.
   *
   * @param byKey whether each cell is a key of an object that it shares with its partner
   * @param absent the value for which a cell has no entry
   * @param onDemand whether timers, and actors that start idle, are members of families
   * @param twoClocks whether each timer has a clock of its own
   */
  record Layout(boolean byKey, int absent, boolean onDemand, boolean twoClocks) {
    static final Layout PLAIN = new Layout(false, 0, false, false);

    /** Cells 0 and 2 are partners, and each other is its own. */
    int partnerOf(int cell) {
      return byKey && cell % 2 == 0 ? 2 - cell : cell;
    }
  }

  /** One call. Only a branch that is not taken goes to {@code otherwise}. */
  record Instruction(
      Op op,
      int cell,
      int value,
      int actor,
      int next,
      int otherwise,
      int onError,
      boolean beginsStage) {}

  /** Atomic code only jumps forward, and only its first call may block. */
  record Program(
      String name,
      boolean periodic,
      boolean startsWoken,
      boolean atomic,
      boolean restarts,
      List<Instruction> code) {}

  /** A fault of every call on a cell. Rationed faults may strike once, taken together. */
  record Failure(String name, int cell, boolean takesEffect, boolean permanent, boolean rationed) {}

  /** Adds an actor that always writes, to no effect, so that no deadlock hides other verdicts. */
  Blueprint withHeartbeat() {
    List<Instruction> beat =
        List.of(
            new Instruction(Op.SET, SPARE_CELL, 1, 0, 1, END, END, false),
            new Instruction(Op.SET, SPARE_CELL, 0, 0, END, END, END, false));
    List<Program> all = new ArrayList<>(actors);
    all.add(new Program("heartbeat", true, false, true, false, beat));
    return new Blueprint(
        all, disturbances, budget, faults, timerTargets, watched, bystanders, layout);
  }
}
