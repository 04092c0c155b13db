package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * What one restart puts back in its initial state. Members may join while other threads read it.
 */
public final class Group {
  public final List<Source> objects = new CopyOnWriteArrayList<>();
  public final List<Agent> actors = new CopyOnWriteArrayList<>();

  void reset(StateVector vector, Footprint reads, List<Integer> cleared, List<Agent> restarted) {
    reads.add(Program.CENSUS);
    for (Source object : objects) {
      object.reset(vector, cleared);
    }
    for (Agent actor : actors) {
      vector.set(actor.slot, actor.initialPosition());
      restarted.add(actor);
    }
  }
}
