package dev.podrace.explorer.internal.search;

import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.ReadChain;
import dev.podrace.explorer.internal.replay.Stepper;
import dev.podrace.explorer.internal.state.StateStore;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.List;

/**
 * Guesses whether a search will grow so large that one by the set would be faster. No verdict
 * depends on it.
 */
public final class Forecast {
  /**
   * Where the two have been seen to break even, if a stored state stands for itself alone. The
   * search by the set has no lazy reads, so this grows with the root of what they save.
   */
  private static final double BREAK_EVEN = 2e6;

  /** The first levels of any search grow fast. */
  private static final int TOO_EARLY = 50_000;

  private static final int LEVELS_BEHIND = 3;
  private static final int LEVELS_AHEAD = 12;
  private static final int SAMPLES = 32;

  private final Program program;
  private final StateStore store;
  private final boolean lazyReads;

  /** The states that were stored at the end of each level. */
  private final List<Integer> totals = new ArrayList<>();

  private boolean large;
  private double statesForEach = 1;

  Forecast(Program program, StateStore store, boolean lazyReads) {
    this.program = program;
    this.store = store;
    this.lazyReads = lazyReads;
  }

  public boolean looksLarge() {
    return large;
  }

  /** Returns about how many states a stored one stands for, once the search looks large. */
  public double statesForEach() {
    return statesForEach;
  }

  void noteLevel() {
    int level = totals.size();
    totals.add(store.size());
    if (level >= LEVELS_BEHIND && store.size() >= TOO_EARLY) {
      double growth = (double) store.size() / totals.get(level - LEVELS_BEHIND);
      double states =
          store.size()
              * StrictMath.pow(growth, (double) Math.min(level, LEVELS_AHEAD) / LEVELS_BEHIND);
      if (states > BREAK_EVEN) {
        statesForEach = standsFor(totals.get(level - 1));
      }
      large = states > BREAK_EVEN * Math.sqrt(statesForEach);
    }
  }

  /** Returns about how many states each of the first so many stands for. */
  private double standsFor(int expanded) {
    Stepper stepper = new Stepper(program);
    double sum = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
      StateVector state = store.vectorOf((int) ((long) expanded * sample / SAMPLES));
      double product = 1;
      for (Agent actor : lazyReads ? program.fairActors() : List.<Agent>of()) {
        ReadChain chain = ReadChain.follow(stepper, actor, state);
        product *= chain.onlyReads() ? chain.length : chain.length + 1;
      }
      sum += product;
    }
    return sum / SAMPLES;
  }
}
