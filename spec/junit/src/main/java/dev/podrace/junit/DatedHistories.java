package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.Traces;
import dev.podrace.junit.HistorySource.Written;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.StatusLine;
import dev.podrace.spec.history.Update;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A pod's histories, each with every {@link Timeline} that the code can tell from another. */
final class DatedHistories implements HistorySource.Graph {
  private record Point(int node, Timeline timeline) {}

  private record Version(Update update, Timeline timeline) {}

  private final PodTemplate template;
  private final Histories histories;
  private final Instant now;
  private final Reading reading;
  private final List<Point> points = new ArrayList<>();
  private final Map<Point, Integer> numbers = new HashMap<>();
  private final Map<Integer, Traces.Node<Truth>> nodes = new HashMap<>();
  private final Map<Version, Truth> truths = new HashMap<>();
  private final Map<Truth, Version> versions = new HashMap<>();

  DatedHistories(PodTemplate template, Histories histories, Instant now, Reading reading) {
    this.template = template;
    this.histories = histories;
    this.now = now;
    this.reading = reading;
  }

  @Override
  public List<Traces.Edge<Truth>> first() {
    Timeline start = reading.variesTimes() ? Timeline.START : Timeline.START.inPresent();
    return follow(start, histories.first()).toList();
  }

  @Override
  public Traces.Node<Truth> node(int number) {
    return nodes.computeIfAbsent(
        number,
        any -> {
          Timeline timeline = points.get(number).timeline();
          Traces.Node<Update> node = histories.node(points.get(number).node());
          return new Traces.Node<>(
              node.next().stream().flatMap(edge -> follow(timeline, edge)).toList(),
              node.rests().stream().map(rest -> truthOf(new Version(rest, timeline))).toList());
        });
  }

  @Override
  public boolean skips() {
    return true;
  }

  @Override
  public boolean showsNoTimeOfToday(Truth update) {
    return !reading.variesTimes() || versionOf(update).timeline().isInPast();
  }

  @Override
  public int complexityOf(Truth truth) {
    Version version = versionOf(truth);
    return 2 * histories.disturbancesBehind(version.update())
        + (version.timeline().old().isEmpty() ? 0 : 1);
  }

  /** Mended code may read more than this has, so the history gets all its times and versions. */
  @Override
  public SavedHistory cut(List<Written> path, Optional<Truth> rest) {
    List<Version> seen = new ArrayList<>();
    Timeline whole = Timeline.START;
    for (Written written : path) {
      Version version = versionOf(written.update());
      whole =
          (version.timeline().isInPast() ? whole : whole.inPresent())
              .after(version.update().shown(), reading, Reading.OF_ALL);
      if (written.seen()) {
        seen.add(new Version(version.update(), whole));
      }
    }
    Timeline last = whole;
    Optional<Update> resting = rest.map(truth -> versionOf(truth).update());
    return new SavedHistory(
        seen.stream().map(version -> render(version, Reading.OF_ALL)).toList(),
        resting.map(update -> render(new Version(update, last), Reading.OF_ALL)),
        histories.cause(seen.stream().map(Version::update).toList(), resting),
        now,
        Optional.empty());
  }

  private Stream<Traces.Edge<Truth>> follow(Timeline from, Traces.Edge<Update> edge) {
    return Stream.of(from.inPresent(), from)
        .distinct()
        .map(timeline -> timeline.after(edge.told().shown(), reading, reading))
        .map(
            timeline ->
                new Traces.Edge<>(
                    truthOf(new Version(edge.told(), timeline)),
                    numbers.computeIfAbsent(new Point(edge.node(), timeline), this::add)));
  }

  private int add(Point point) {
    points.add(point);
    return points.size() - 1;
  }

  private Truth truthOf(Version version) {
    return truths.computeIfAbsent(
        version,
        any -> {
          Truth truth = render(version, reading);
          versions.put(truth, version);
          return truth;
        });
  }

  private Version versionOf(Truth truth) {
    return requireNonNull(versions.get(truth));
  }

  private Truth render(Version version, Reading by) {
    Update.Shown shown = version.update().shown();
    Timeline timeline = version.timeline();
    String age =
        timeline.isInPast()
            ? " [days ago]"
            : timeline.old().isEmpty() ? "" : " [just now, on a pod that is days old]";
    return new Truth(
        () ->
            by.watch(
                template.version(
                    template.manifest().name().name() + "-1", shown, timeline.stamp(now))),
        shown.deletionGracePeriod().isPresent(),
        shown.gone(),
        version.update().containers(),
        StatusLine.of(shown.status(), shown.deletionGracePeriod().isPresent(), shown.gone()) + age);
  }
}
