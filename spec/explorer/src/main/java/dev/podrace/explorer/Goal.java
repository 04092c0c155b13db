package dev.podrace.explorer;

import org.jspecify.annotations.Nullable;

/** Something that must be reachable. Without a test of states, a monitor marks it. */
final class Goal {
  final String name;
  volatile boolean reached;

  private final @Nullable Memo test;

  Goal(String name, @Nullable Memo test) {
    this.name = name;
    this.test = test;
  }

  boolean testsStates() {
    return test != null;
  }

  void visit(int[] vector) {
    if (!reached && test != null && test.valueIn(vector) != 0) {
      reached = true;
    }
  }
}
