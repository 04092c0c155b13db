package dev.podrace.stress.across;

import dev.podrace.stress.node.TestNode;
import java.util.function.Function;

/** What one thread, or one of the explorer's actors, does to a node. It returns a value. */
record Activity(String name, Function<TestNode, Object> action) {
  static Activity relist(Function<TestNode, Object> action) {
    return new Activity("relist", action);
  }

  static Activity setUp(Function<TestNode, Object> action) {
    return new Activity("set-up", action);
  }

  static Activity deletion(Function<TestNode, Object> action) {
    return new Activity("deletion", action);
  }

  static Activity status(Function<TestNode, Object> action) {
    return new Activity("status", action);
  }
}
