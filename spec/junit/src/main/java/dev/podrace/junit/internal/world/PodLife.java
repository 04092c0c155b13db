package dev.podrace.junit.internal.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.Traces;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.StatusLine;
import dev.podrace.spec.history.Update;
import dev.podrace.spec.history.Update.Shown;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that the shipped kubelet can show of one pod, as the explorer has found it. A deletion comes
 * from outside. A status costs a fault only if no run with fewer faults shows it, so a fault that
 * has not yet shown adds no states.
 */
public final class PodLife {
  /** A status, with all that can follow it. Points with the same future are one instance. */
  public static final class Point {
    final Shown shown;
    final List<Edge> edges;

    /** Whether nothing more need happen. */
    final boolean rests;

    /** Where a deletion leads, unless the pod is being deleted. */
    final @Nullable Point deleted;

    private Point(Future future) {
      this.shown = future.shown();
      this.edges = future.edges();
      this.rests = future.rests();
      this.deleted = future.deleted();
    }
  }

  /** The cost has a count for each budget. */
  record Edge(Point to, List<Integer> cost) {
    boolean isFree() {
      return cost.stream().allMatch(each -> each == 0);
    }
  }

  private record Future(Shown shown, List<Edge> edges, boolean rests, @Nullable Point deleted) {}

  /** A node of the histories that have so many faults of each budget. */
  private record Place(List<Integer> faults, int node) {}

  private record Position(Shown shown, List<Integer> paid, Set<Place> places) {}

  final PodSpec spec;
  final Point start;
  private final Map<List<Integer>, Histories> histories = new LinkedHashMap<>();
  private final Map<Position, Point> byPosition = new HashMap<>();
  private final Map<Future, Point> byFuture = new HashMap<>();

  /** Takes the most faults of each budget, and the histories that have at most so many. */
  PodLife(PodSpec spec, List<Integer> limits, Function<List<Integer>, Histories> explored) {
    this.spec = spec;
    List<List<Integer>> levels = List.of(List.of());
    for (int limit : limits) {
      levels =
          levels.stream()
              .flatMap(
                  level ->
                      IntStream.rangeClosed(0, limit).mapToObj(count -> Lists.plus(level, count)))
              .toList();
    }
    Set<Place> first = new LinkedHashSet<>();
    for (List<Integer> level : levels) {
      histories.put(level, explored.apply(level));
      first.add(new Place(level, historiesAt(level).first().node()));
    }
    this.start =
        pointAt(
            new Position(historiesAt(levels.get(0)).first().told().shown(), levels.get(0), first));
  }

  private Histories historiesAt(List<Integer> level) {
    return requireNonNull(histories.get(level));
  }

  private Point pointAt(Position position) {
    Point point = byPosition.get(position);
    if (point == null) {
      point = byFuture.computeIfAbsent(futureOf(position), Point::new);
      byPosition.put(position, point);
    }
    return point;
  }

  private Future futureOf(Position position) {
    Shown shown = position.shown();
    if (shown.deletionGracePeriod().equals(Optional.of(Duration.ZERO))) {
      return new Future(shown, List.of(), true, null);
    }
    Map<Shown, Set<Place>> next = new LinkedHashMap<>();
    Set<Place> resting = new LinkedHashSet<>();
    for (Place place : position.places()) {
      Traces.Node<Update> node = historiesAt(place.faults()).node(place.node());
      node.next()
          .forEach(
              edge ->
                  next.computeIfAbsent(edge.told().shown(), any -> new LinkedHashSet<>())
                      .add(new Place(place.faults(), edge.node())));
      if (!node.rests().isEmpty()) {
        resting.add(place);
      }
    }
    List<Edge> edges = new ArrayList<>();
    Point deleted = null;
    for (Map.Entry<Shown, Set<Place>> each : next.entrySet()) {
      boolean isDeletion =
          shown.deletionGracePeriod().isEmpty() && each.getKey().deletionGracePeriod().isPresent();
      for (List<Integer> level : least(each.getValue())) {
        Edge edge = edge(position, each.getKey(), level, each.getValue());
        deleted = isDeletion && edge.isFree() ? edge.to() : deleted;
        if (!isDeletion || isTakenAway(shown)) {
          edges.add(edge);
        }
      }
    }
    boolean rests = least(resting).contains(position.paid());
    if (!rests) { // A fault may leave it stuck as it is.
      least(resting).forEach(level -> edges.add(edge(position, shown, level, position.places())));
    }
    edges.sort(
        Comparator.comparing((Edge edge) -> !edge.isFree())
            .thenComparing(
                edge ->
                    StatusLine.of(
                        edge.to().shown.status(),
                        edge.to().shown.deletionGracePeriod().isPresent(),
                        false)));
    return new Future(shown, List.copyOf(edges), rests, deleted);
  }

  /** The control plane marks a pod before it deletes it. */
  private static boolean isTakenAway(Shown shown) {
    return shown
        .status()
        .condition(PodCondition.DISRUPTION_TARGET)
        .filter(mark -> mark.status() && !mark.reason().equals("TerminationByKubelet"))
        .isPresent();
  }

  private Edge edge(Position from, Shown shown, List<Integer> level, Set<Place> places) {
    Set<Place> left =
        places.stream()
            .filter(place -> isWithin(level, place.faults()))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    return new Edge(
        pointAt(new Position(shown, level, left)),
        IntStream.range(0, level.size()).mapToObj(i -> level.get(i) - from.paid().get(i)).toList());
  }

  private static List<List<Integer>> least(Set<Place> places) {
    List<List<Integer>> levels = places.stream().map(Place::faults).distinct().toList();
    return levels.stream()
        .filter(
            level ->
                levels.stream().noneMatch(other -> !other.equals(level) && isWithin(other, level)))
        .toList();
  }

  private static boolean isWithin(List<Integer> counts, List<Integer> limits) {
    return IntStream.range(0, counts.size()).allMatch(i -> counts.get(i) <= limits.get(i));
  }
}
