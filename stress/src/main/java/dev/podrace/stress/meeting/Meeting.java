package dev.podrace.stress.meeting;

import dev.podrace.stress.node.NodeState;
import java.util.List;
import java.util.stream.Collectors;

/** Activities that run at once, each of them once, from a given state. */
public record Meeting(NodeState start, List<Activity> activities) {
  /** The final state of every part, and each activity's account. */
  public record Ending(NodeState state, List<Activity.Account> accounts) {}

  static Meeting of(NodeState start, Activity... activities) {
    return new Meeting(start, List.of(activities));
  }

  /** Returns the activities' names. */
  public String cast() {
    return activities.stream().map(Activity::name).collect(Collectors.joining(", "));
  }

  @Override
  public String toString() {
    return activities.stream()
        .map(each -> each.name() + " at " + each.passes().get(0).getClass().getSimpleName())
        .collect(Collectors.joining(", "));
  }
}
