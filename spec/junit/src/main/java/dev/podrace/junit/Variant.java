package dev.podrace.junit;

import java.util.List;

/**
 * What a cluster may settle either way, and that stays so for a whole run. A search for each costs
 * less memory than a choice in the state, and is spared if the code cannot tell the difference.
 *
 * @param reversesCache whether the cache lists its pods against the order of their names
 * @param tiesCreation whether the pods that run at the start are no older than those that follow
 */
record Variant(boolean reversesCache, boolean tiesCreation) {
  static final Variant PLAIN = new Variant(false, false);

  static final List<String> BOUNDS =
      List.of(
          "the cache lists its pods by name or in reverse, the same way throughout a run, and in no other order",
          "the pods that run at the start were created in one second, which is that of the next pods or an earlier one");

  Variant withReversedCache() {
    return new Variant(true, tiesCreation);
  }

  Variant withTiedCreation() {
    return new Variant(reversesCache, true);
  }

  /** Returns the lines that a failure needs to be understood. */
  String explanation() {
    return (reversesCache
            ? "In this run cachedPods() is in reverse order of names: a cache has no order.\n"
            : "")
        + (tiesCreation
            ? "In this run a new pod can have the creationTimestamp of one that ran at the start: it counts whole seconds.\n"
            : "");
  }
}
