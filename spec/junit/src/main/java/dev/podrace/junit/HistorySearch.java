package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.Traces;
import dev.podrace.junit.HistorySource.Written;
import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.Reading;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Searches the pairs of a point in a history and a state of the code, by the number of updates
 * seen.
 */
final class HistorySearch<S extends @Nullable Object> {
  /** Says what went wrong. */
  interface Account {
    /**
     * Returns the sentence, in which the texts of the user's code have gone through {@code quote}.
     */
    String told(UnaryOperator<String> quote);
  }

  /** The simplest way to break the rule. */
  record Failure(Account what, SavedHistory history, @Nullable Throwable cause) {}

  /** The end of a search. */
  record Result(boolean hasJudged, Optional<Failure> failure) {}

  private static final int MAX_PAIRS = 2_000_000;

  private enum View {
    EMPTY,
    BEHIND,
    CURRENT
  }

  private record Point<S extends @Nullable Object>(
      int node, Optional<Code.Value<S>> result, View view) {}

  /** The updates so far, the last first. It is no record, whose methods would walk the chain. */
  private static final class Path {
    final Written last;
    final @Nullable Path before;
    final int seen;

    Path(Truth update, boolean isSeen, @Nullable Path before) {
      this.last = new Written(update, isSeen);
      this.before = before;
      this.seen = (before == null ? 0 : before.seen) + (isSeen ? 1 : 0);
    }
  }

  private record Visit<S extends @Nullable Object>(Point<S> point, @Nullable Path path) {}

  private record Breach(
      Account what, Path path, Truth truth, boolean atRest, @Nullable Throwable cause) {}

  private final HistorySource.Graph graph;
  private final Reading reading;
  private final Code<S> code;
  private final Guard guard;
  private final CodeRuns<S> runs;
  private final Rule<S> rule;
  private final Deque<Visit<S>> open = new ArrayDeque<>();
  private final Set<Point<S>> visited = new HashSet<>();
  private final Set<List<Object>> judged = new HashSet<>();
  private final List<Breach> breaches = new ArrayList<>();

  HistorySearch(HistorySource.Graph graph, Reading reading, Code<S> code, Rule<S> rule) {
    this.graph = graph;
    this.reading = reading;
    this.code = code;
    this.guard = code.newGuard();
    this.runs = new CodeRuns<>(code, guard, graph::showsNoTimeOfToday);
    this.rule = rule;
  }

  Result run() {
    return guard.supervise(this::search);
  }

  private Result search() {
    Visit<S> start = new Visit<>(new Point<>(0, code.initial(), View.EMPTY), null);
    graph.first().forEach(edge -> follow(start, edge));
    while (!open.isEmpty() && mayFindAsShort(open.getFirst())) {
      reading.requireComplete();
      Visit<S> visit = open.removeFirst();
      if (!visited.add(visit.point())) {
        continue;
      }
      if (visited.size() > MAX_PAIRS) {
        throw new NoVerdict(
            "under '"
                + rule.name()
                + "' the code has too many states. Keep in its state only what it decides by, not the updates themselves, or allow fewer faults");
      }
      Traces.Node<Truth> node = graph.node(visit.point().node());
      if (rule.atRest() && visit.point().view() == View.CURRENT) {
        for (Truth rest : node.rests()) {
          judge(visit.point().result().orElseThrow(), rest, requireNonNull(visit.path()));
        }
      }
      node.next().forEach(edge -> follow(visit, edge));
    }
    reading.requireComplete();
    return new Result(
        !judged.isEmpty(),
        breaches.stream()
            .min(
                Comparator.<Breach>comparingInt(each -> each.path().seen)
                    .thenComparingInt(each -> graph.complexityOf(each.truth())))
            .map(this::failureOf));
  }

  private boolean mayFindAsShort(Visit<S> next) {
    int length = requireNonNull(next.path()).seen + (rule.atRest() ? 0 : 1);
    return breaches.isEmpty() || length <= breaches.get(0).path().seen;
  }

  private void follow(Visit<S> from, Traces.Edge<Truth> edge) {
    Point<S> point = from.point();
    Truth update = edge.told();
    if (graph.skips()) {
      View view = point.view() == View.EMPTY ? View.EMPTY : View.BEHIND;
      open.addFirst(
          new Visit<>(
              new Point<>(edge.node(), code.carried(point.result()), view),
              new Path(update, false, from.path())));
    }
    // Nobody is told of the end of an object that they never knew.
    if (point.view() != View.EMPTY || !update.isGone()) {
      Path path = new Path(update, true, from.path());
      Code.Value<S> result;
      try {
        result = runs.run(point.result(), update);
      } catch (NoVerdict e) {
        throw e;
      } catch (RuntimeException | AssertionError e) {
        breaches.add(
            new Breach(
                quote -> "The code throws " + quote.apply(e.toString()) + ".",
                path,
                update,
                false,
                e));
        return;
      }
      if (!rule.atRest()) {
        judge(result, update, path);
      }
      open.addLast(new Visit<>(new Point<>(edge.node(), Optional.of(result), View.CURRENT), path));
    }
  }

  private void judge(Code.Value<S> result, Truth truth, Path path) {
    if (!judged.add(List.of(result, truth))) {
      return;
    }
    Throwable cause = null;
    try {
      if (rule.holds().test(result.value(), truth)) {
        return;
      }
    } catch (AssertionError | RuntimeException e) {
      cause = e;
    }
    Throwable thrown = cause;
    breaches.add(
        new Breach(
            quote ->
                "The code says "
                    + quote.apply(String.valueOf(result.value()))
                    + ", while in truth "
                    + truth
                    + "."
                    + (thrown == null ? "" : " The rule throws " + quote.apply(thrown.toString())),
            path,
            truth,
            rule.atRest(),
            cause));
  }

  private Failure failureOf(Breach breach) {
    List<Written> path = new ArrayList<>();
    for (Path each = breach.path(); each != null; each = each.before) {
      path.add(0, each.last);
    }
    Optional<Truth> rest = Optional.of(breach.truth()).filter(any -> breach.atRest());
    return new Failure(breach.what(), graph.cut(path, rest), breach.cause());
  }
}
