package dev.podrace.stress.across;

import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.stress.across.Meeting.Ending;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.node.NodeState;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Has Lincheck run meetings, and fail at the first ending that is not among the explorer's. */
final class Comparison {
  static final String UNEXPLORED = "an ending that the explorer never reached";
  private static final String EXPLORED = "an ending that the explorer reached";
  private static final String JUDGE = "judge";

  private final List<Meeting> meetings;
  private final List<Set<Ending>> explored;
  private final List<Set<Ending>> reached;

  /** Meetings go through Lincheck together, since each check spends seconds on instrumenting. */
  Comparison(List<Meeting> meetings, Function<Meeting, Set<Ending>> explorer) {
    this.meetings = meetings;
    this.explored = meetings.stream().map(explorer).toList();
    this.reached =
        meetings.stream().<Set<Ending>>map(any -> ConcurrentHashMap.newKeySet()).toList();
  }

  /** Runs each meeting up to {@code budget} times, on the objects made for its start. */
  Outcome run(Check.Mode mode, Function<NodeState, TestNode.Source> objects, int budget) {
    Calls<Run> calls = new Calls<Run>().ask(JUDGE, this::judge);
    List<Scenario> scenarios = new ArrayList<>();
    for (int i = 0; i < meetings.size(); i++) {
      int index = i;
      Meeting meeting = meetings.get(i);
      TestNode.Source source = objects.apply(meeting.start());
      calls.tell("begin " + i, run -> run.unobserved(index, source, mode != Check.Mode.STRESS));
      for (Activity activity : meeting.activities()) {
        calls.tell(activity.name() + " " + i, run -> run.unobserved(activity));
      }
      String[] threads =
          meeting.names().stream().map(name -> name + " " + index).toArray(String[]::new);
      scenarios.add(given("begin " + i).race(threads).then(JUDGE));
    }
    // Lincheck instruments the classes that it finds in a subject, and a run is made unobserved.
    Queue<TestNode> specimen = new ArrayDeque<>(List.of(new TestNode(objects.apply(Web.RUNNING))));
    return new Check<Run>(
            calls,
            () -> Subject.of(new Run(specimen.poll())),
            () -> call -> call.name().equals(JUDGE) ? EXPLORED : "void")
        .run(mode, scenarios, budget);
  }

  /** Returns the explorer's endings of each meeting. */
  List<Set<Ending>> explored() {
    return explored;
  }

  /** Returns the endings of each meeting that Lincheck has come to so far. */
  List<Set<Ending>> reached() {
    return reached;
  }

  private String judge(Run run) {
    List<Object> replies =
        meetings.get(run.meeting).names().stream().map(run.replies::get).toList();
    Ending ending = new Ending(run.shipped.snapshot(), replies);
    reached.get(run.meeting).add(ending);
    return explored.get(run.meeting).contains(ending) ? EXPLORED : UNEXPLORED + ": " + ending;
  }

  private static final class Run {
    private final Map<String, Object> replies = new ConcurrentHashMap<>();
    private int meeting;
    private TestNode shipped;
    private TestNode node;

    /** Only the first run is given a specimen, since walking one takes time. */
    Run(TestNode specimen) {
      this.shipped = specimen;
    }

    /** Begins the run. Lincheck is told to ignore methods of this name. */
    void unobserved(int index, TestNode.Source source, boolean modelChecked) {
      meeting = index;
      shipped = new TestNode(source);
      node = modelChecked ? new TestNode(new Spotlight(shipped)) : shipped;
    }

    /** Performs an activity, of which only the {@link Spotlight} shows anything. */
    void unobserved(Activity activity) {
      replies.put(activity.name(), activity.action().apply(node));
    }
  }
}
