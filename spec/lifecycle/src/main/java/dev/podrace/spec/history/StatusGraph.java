package dev.podrace.spec.history;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.Traces;
import dev.podrace.model.pod.PodStatus;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statuses of a pod, and which can follow which in one run. Equal statuses of different runs
 * are one node here, so a path of more than one edge need not be a run.
 *
 * @param nodes in the order of their first appearance
 * @param edges the pairs of which a watcher that skips updates can see one right after the other
 * @param steps those of them that need no skip
 */
public record StatusGraph(List<Node> nodes, List<List<Integer>> edges, List<List<Integer>> steps) {
  /** A status, with no regard to the grace period. */
  public record Node(PodStatus status, boolean deleting, boolean gone) {
    static Node of(Update update) {
      return new Node(
          update.shown().status(),
          update.shown().deletionGracePeriod().isPresent(),
          update.shown().gone());
    }
  }

  /** A status, and the node of the histories that it leads to. */
  private record Point(int status, int future) {}

  /** Folds the histories. */
  public static StatusGraph of(Histories histories) {
    Map<Node, Integer> numbers = new LinkedHashMap<>();
    Function<Traces.Edge<Update>, Point> pointOf =
        edge ->
            new Point(
                numbers.computeIfAbsent(Node.of(edge.told()), any -> numbers.size()), edge.node());
    Map<Integer, List<Point>> next = new HashMap<>();
    Set<Point> points = new HashSet<>(List.of(pointOf.apply(histories.first())));
    for (Deque<Point> open = new ArrayDeque<>(points); !open.isEmpty(); ) {
      next
          .computeIfAbsent(
              open.remove().future(),
              future -> histories.node(future).next().stream().map(pointOf).toList())
          .stream()
          .filter(points::add)
          .forEach(open::add);
    }
    List<BitSet> edges = Stream.generate(BitSet::new).limit(numbers.size()).toList();
    List<BitSet> steps = Stream.generate(BitSet::new).limit(numbers.size()).toList();
    Map<Integer, BitSet> ahead = new HashMap<>();
    for (Point point : points) {
      edges.get(point.status()).or(ahead(point.future(), next, ahead));
      requireNonNull(next.get(point.future()))
          .forEach(to -> steps.get(point.status()).set(to.status()));
    }
    return new StatusGraph(List.copyOf(numbers.keySet()), pairs(edges), pairs(steps));
  }

  private static BitSet ahead(
      int future, Map<Integer, List<Point>> next, Map<Integer, BitSet> known) {
    BitSet statuses = known.get(future);
    if (statuses == null) {
      statuses = new BitSet();
      for (Point point : requireNonNull(next.get(future))) {
        statuses.set(point.status());
        statuses.or(ahead(point.future(), next, known));
      }
      known.put(future, statuses);
    }
    return statuses;
  }

  private static List<List<Integer>> pairs(List<BitSet> targets) {
    return IntStream.range(0, targets.size())
        .boxed()
        .flatMap(
            from ->
                targets.get(from).stream()
                    .filter(to -> to != from)
                    .mapToObj(to -> List.of(from, to)))
        .toList();
  }
}
