package dev.podrace.junit;

import dev.podrace.explorer.internal.Traces;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Secrets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The histories that a {@link Watcher} is run over: those of a search, or one that was saved. */
interface HistorySource {
  /** An update that was written, and whether the watcher saw it. */
  record Written(Truth update, boolean seen) {}

  /** The histories with their times and versions, for one thread. */
  interface Graph {
    List<Traces.Edge<Truth>> first();

    Traces.Node<Truth> node(int number);

    /** Says whether a watcher may miss updates. In a saved history they are missing already. */
    boolean skips();

    /** Says whether all the times that the code has read, up to this update, are days old. */
    default boolean showsNoTimeOfToday(Truth update) {
      return false;
    }

    /** Returns how much it takes for things to stand so: the faults, and then the pod's age. */
    int complexityOf(Truth truth);

    /** Returns one path as a history of its own, which may end in a rest. */
    SavedHistory cut(List<Written> path, Optional<Truth> rest);
  }

  Graph at(Instant now, Reading reading);

  List<String> bounds();

  Secrets secrets();

  /** Throws if some histories were not explored, so that none is passed unseen. */
  void requireComplete();
}
