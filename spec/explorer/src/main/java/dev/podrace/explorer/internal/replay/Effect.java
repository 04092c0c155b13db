package dev.podrace.explorer.internal.replay;

import java.util.List;

/**
 * What a call does in one state.
 *
 * @param changes only the slots whose values it changes
 */
record Effect(Reply reply, List<Change> changes, List<Agent> woken) {
  record Change(int slot, int value) {}

  static final Effect NONE = new Effect(Reply.NOTHING, List.of(), List.of());
}
