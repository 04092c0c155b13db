package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.List;
import java.util.Optional;

/** A part of the state that the model's code can ask for: one slot, or all those of a table. */
public sealed interface Source permits Slot, Table {
  /** Returns the name of its object or monitor. */
  String name();

  /** Returns the key, if it is the slot of one. */
  Optional<Object> key();

  /**
   * Returns a number that is equal in two states if this part is, and notes the slots that it read.
   */
  int idIn(StateVector vector, Footprint reads);

  /** Puts it back in its initial state, and notes the slots that it has. */
  void reset(StateVector vector, List<Integer> cleared);
}
