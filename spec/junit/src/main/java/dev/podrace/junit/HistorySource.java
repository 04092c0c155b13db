package dev.podrace.junit;

import dev.podrace.explorer.internal.Traces;
import java.util.List;
import java.util.Optional;

/** The histories that a {@link Watcher} is run over: those of a search, or one that was saved. */
interface HistorySource {
  Traces.Edge<Truth> first();

  Traces.Node<Truth> node(int number);

  /** Says whether a watcher may miss updates. In a saved history they are missing already. */
  boolean skips();

  /** Returns the fewest faults after which things stand so. */
  int faultsBehind(Truth truth);

  /** Returns what happened on the node in a run that shows these updates. */
  List<String> cause(List<Truth> seen, Optional<Truth> rest);

  /** Throws if some histories were not explored, so that none is passed unseen. */
  void requireComplete();
}
