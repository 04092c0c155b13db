package dev.podrace.stress.across;

import dev.podrace.stress.node.NodeState;
import java.util.List;

/** Activities that run at once, each of them once, from a given state. */
record Meeting(NodeState start, List<Activity> activities) {
  /** A final state: every part's, and what each activity returned. */
  record Ending(NodeState state, List<Object> replies) {}

  static Meeting of(NodeState start, Activity... activities) {
    return new Meeting(start, List.of(activities));
  }

  List<String> names() {
    return activities.stream().map(Activity::name).toList();
  }

  @Override
  public String toString() {
    return String.join(", ", names());
  }
}
