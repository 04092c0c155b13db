package dev.podrace.stress.across;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.meeting.Access;
import dev.podrace.stress.meeting.Activity;
import dev.podrace.stress.meeting.Footprints;
import dev.podrace.stress.meeting.Meeting;
import dev.podrace.stress.meeting.Tap;
import dev.podrace.stress.node.TestNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the stages of whole passes that conflict. It runs the passes a stage at a time, in every
 * order, and wherever the next stages all have a call in conflict, they make a meeting.
 */
final class ConflictingStages {
  /** A stage's class, and the calls that it made with whether each is a write. */
  private record Shape(String activity, Class<?> stage, List<Access> calls, List<Boolean> writes) {}

  private ConflictingStages() {}

  /** Returns a meeting for each state in which stages conflict. */
  static List<Meeting> inEveryState(List<Meeting> wholes) {
    return byShape(wholes).flatMap(List::stream).toList();
  }

  /** Returns one meeting for all those in which the same stages make the same calls. */
  static List<Meeting> ofEachShape(List<Meeting> wholes) {
    return byShape(wholes).map(alike -> alike.get(0)).toList();
  }

  private static Stream<List<Meeting>> byShape(List<Meeting> wholes) {
    Map<List<Shape>, List<Meeting>> found = new LinkedHashMap<>();
    wholes.forEach(whole -> walk(whole, found));
    return found.values().stream();
  }

  private static void walk(Meeting whole, Map<List<Shape>, List<Meeting>> found) {
    Meeting first =
        new Meeting(whole.start(), whole.activities().stream().map(Activity::nextStage).toList());
    Set<Meeting> seen = new HashSet<>(Set.of(first));
    Deque<Meeting> todo = new ArrayDeque<>(seen);
    while (!todo.isEmpty()) {
      Meeting now = todo.remove();
      Footprints footprints = new Footprints();
      List<Shape> shapes = new ArrayList<>();
      for (Activity activity : now.activities()) {
        TestNode node = new TestNode(now.start().restoredAs(Concurrency.LOCK_FREE));
        Activity.Account account = activity.performOn(node, noting(node, activity, footprints));
        List<Access> calls = account.replies().stream().map(Activity.Reply::access).toList();
        shapes.add(
            new Shape(
                activity.name(),
                activity.passes().get(0).getClass(),
                calls,
                calls.stream().map(footprints::writes).toList()));
        Meeting next =
            new Meeting(
                node.snapshot(),
                Lists.replace(now.activities(), activity::equals, same -> account.rest()));
        if (!account.rest().isOver() && seen.add(next)) {
          todo.add(next);
        }
      }
      if (now.activities().stream().allMatch(footprints::conflicts)) {
        found.computeIfAbsent(shapes, any -> new ArrayList<>()).add(now);
      }
    }
  }

  private static Tap noting(TestNode node, Activity activity, Footprints footprints) {
    return (part, access, original) -> {
      footprints.noteCall(activity, access);
      Object before = node.stateOf(part);
      try {
        return original.get();
      } finally {
        if (!node.stateOf(part).equals(before)) {
          footprints.noteWrite(access);
        }
      }
    };
  }
}
