package dev.podrace.bench.component;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * One point of the matrix.
 *
 * @param pods how many pods are read and written
 * @param idlePods how many more the component holds
 */
record Load(int pods, int idlePods, int writePercent, int threads) implements Serializable {
  static final int READ_HEAVY = 5;
  static final int WRITE_HEAVY = 50;
  static final List<Integer> THREADS = List.of(1, 2, 8);

  /** Returns the mixes of reads and writes, with the thread counts of each in a row. */
  static List<Load> mixed(Subject subject) {
    List<Load> loads = new ArrayList<>();
    for (int writePercent : List.of(READ_HEAVY, WRITE_HEAVY)) {
      for (int pods : subject.holdsPods() ? List.of(1, 1_000) : List.of(1)) {
        THREADS.forEach(threads -> loads.add(new Load(pods, 0, writePercent, threads)));
      }
    }
    return loads;
  }

  static Load readsAlone(Subject subject) {
    return new Load(subject.holdsPods() ? 1_000 : 1, 0, 0, 1);
  }

  /** Returns writes to one pod among more and more, and then to any of the most. */
  static List<Load> writesAlone(Subject subject) {
    return subject.holdsPods()
        ? List.of(writes(1, 0), writes(1, 999), writes(1, 9_999), writes(10_000, 0))
        : List.of(writes(1, 0));
  }

  private static Load writes(int pods, int idlePods) {
    return new Load(pods, idlePods, 100, 1);
  }
}
