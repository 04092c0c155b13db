package dev.podrace.stress.across;

import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Outcome;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.meeting.Activity;
import dev.podrace.stress.meeting.Exploration;
import dev.podrace.stress.meeting.Footprints;
import dev.podrace.stress.meeting.Meeting;
import dev.podrace.stress.meeting.Meeting.Ending;
import dev.podrace.stress.meeting.Tap;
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

  /** One meeting's endings by both tools, and Lincheck's runs. */
  record Row(Meeting meeting, Set<Ending> explored, Set<Ending> reached, int runs) {}

  /** Lincheck's verdict on all the meetings, and a row for each. */
  record Table(Outcome outcome, List<Row> rows) {}

  private final List<Meeting> meetings;
  private final List<Exploration.Found> explored;

  /** Meetings go through Lincheck together, since each check spends seconds on instrumenting. */
  Comparison(List<Meeting> meetings, Function<Meeting, Exploration.Found> explorer) {
    this.meetings = meetings;
    this.explored = meetings.stream().map(explorer).toList();
  }

  /** Searches each meeting for up to {@code budget} runs, on the objects made for its start. */
  Table search(Spotlight.Grain grain, Function<NodeState, TestNode.Source> objects, int budget) {
    return run(
        Check.Mode.MODEL, found -> new Spotlight(grain, found.footprints())::on, objects, budget);
  }

  /** Runs each meeting on real threads, from which nothing is hidden. */
  Table sample(Function<NodeState, TestNode.Source> objects, int runs) {
    return run(Check.Mode.STRESS, found -> activity -> Tap.NONE, objects, runs);
  }

  private Table run(
      Check.Mode mode,
      Function<Exploration.Found, Function<Activity, Tap>> taps,
      Function<NodeState, TestNode.Source> objects,
      int budget) {
    List<Set<Ending>> reached = new ArrayList<>();
    Calls<Run> calls = new Calls<>();
    List<Scenario> scenarios = new ArrayList<>();
    for (int i = 0; i < meetings.size(); i++) {
      Meeting meeting = meetings.get(i);
      Exploration.Found found = explored.get(i);
      Set<Ending> endings = ConcurrentHashMap.newKeySet();
      reached.add(endings);
      TestNode.Source source = objects.apply(meeting.start());
      String begin = "begin " + i + ": " + meeting;
      calls.tell(begin, run -> run.unobserved(source));
      Function<Activity, Tap> tapOf = taps.apply(found);
      List<String> threads = new ArrayList<>();
      for (Activity activity : meeting.activities()) {
        Tap tap = tapOf.apply(activity);
        threads.add(activity.name() + " " + i);
        calls.tell(activity.name() + " " + i, run -> run.unobserved(activity, tap));
      }
      calls.ask(
          JUDGE + i,
          run -> {
            Ending ending = run.endingOf(meeting);
            endings.add(ending);
            return found.endings().contains(ending) ? EXPLORED : UNEXPLORED + ": " + ending;
          });
      scenarios.add(given(begin).race(threads.toArray(String[]::new)).then(JUDGE + i));
    }
    // Lincheck instruments the classes that it finds in a subject, and a run is made unobserved.
    Queue<Object> specimen = new ArrayDeque<>();
    specimen.add(
        List.of(
            new TestNode(objects.apply(Web.RUNNING)),
            new Spotlight(Spotlight.Grain.CALLS, new Footprints())));
    Outcome outcome =
        new Check<Run>(
                calls,
                () -> Subject.of(new Run(specimen.poll())),
                () -> call -> call.name().startsWith(JUDGE) ? EXPLORED : "void")
            .run(mode, scenarios, budget);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < meetings.size(); i++) {
      rows.add(
          new Row(
              meetings.get(i), explored.get(i).endings(), reached.get(i), outcome.runs().get(i)));
    }
    return new Table(outcome, rows);
  }

  private static final class Run {
    private final Map<String, Activity.Account> accounts = new ConcurrentHashMap<>();
    private TestNode node;

    /** Only the first run is given one, since walking it takes time. */
    @SuppressWarnings("UnusedVariable")
    private final Object specimen;

    Run(Object specimen) {
      this.specimen = specimen;
    }

    /** Begins the run. Lincheck is told to ignore methods of this name. */
    void unobserved(TestNode.Source source) {
      node = new TestNode(source);
    }

    /** Performs an activity, of which only the tap shows anything. */
    void unobserved(Activity activity, Tap tap) {
      accounts.put(activity.name(), activity.performOn(node, tap));
    }

    Ending endingOf(Meeting meeting) {
      return new Ending(
          node.snapshot(),
          meeting.activities().stream().map(each -> accounts.get(each.name())).toList());
    }
  }
}
