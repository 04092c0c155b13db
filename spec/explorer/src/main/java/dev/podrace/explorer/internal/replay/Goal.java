package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.StateVector;
import org.jspecify.annotations.Nullable;

/** Something that must be reachable. Without a test of states, a monitor marks it. */
public final class Goal {
  public final String name;
  public volatile boolean reached;

  public final @Nullable Memo test;

  public Goal(String name, @Nullable Memo test) {
    this.name = name;
    this.test = test;
  }

  public boolean testsStates() {
    return test != null;
  }

  public void visit(StateVector vector) {
    if (!reached && test != null && test.valueIn(vector) != 0) {
      reached = true;
    }
  }
}
