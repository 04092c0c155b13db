package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.Traces;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Searches the pairs of a point in a history and a state of the code, by the number of updates
 * seen.
 */
final class HistoryCheck<S extends @Nullable Object> {
  private static final int MAX_PAIRS = 2_000_000;

  private enum View {
    EMPTY,
    BEHIND,
    CURRENT
  }

  private record Point<S extends @Nullable Object>(
      int node, Optional<Code.Value<S>> result, View view) {}

  /**
   * The updates that were seen, the last first. It is no record, whose methods would walk the
   * chain.
   */
  private static final class Seen {
    final Truth update;
    final @Nullable Seen before;
    final int length;

    Seen(Truth update, @Nullable Seen before) {
      this.update = update;
      this.before = before;
      this.length = before == null ? 1 : before.length + 1;
    }
  }

  private record Visit<S extends @Nullable Object>(Point<S> point, @Nullable Seen seen) {}

  private record Failure(
      String what, Seen seen, Truth truth, boolean atRest, @Nullable Throwable cause) {}

  private final HistorySource source;
  private final Code<S> code;
  private final String rule;
  private final BiPredicate<S, Truth> holds;
  private final boolean atRest;
  private final Deque<Visit<S>> open = new ArrayDeque<>();
  private final Set<Point<S>> visited = new HashSet<>();
  private final Set<List<Object>> judged = new HashSet<>();

  private final List<Failure> failures = new ArrayList<>();

  HistoryCheck(
      HistorySource source,
      Code<S> code,
      String rule,
      BiPredicate<S, Truth> holds,
      boolean atRest) {
    this.source = source;
    this.code = code;
    this.rule = rule;
    this.holds = holds;
    this.atRest = atRest;
  }

  void run() {
    follow(new Visit<>(new Point<>(0, code.initial(), View.EMPTY), null), source.first());
    while (!open.isEmpty() && mayFindAsShort(open.getFirst())) {
      Visit<S> visit = open.removeFirst();
      if (!visited.add(visit.point())) {
        continue;
      }
      if (visited.size() > MAX_PAIRS) {
        throw new IllegalStateException(
            "no verdict on '"
                + rule
                + "': the code has too many states. Keep in its state only what it decides by, not the updates themselves");
      }
      Traces.Node<Truth> node = source.node(visit.point().node());
      if (atRest && visit.point().view() == View.CURRENT) {
        node.rests()
            .forEach(
                rest ->
                    judge(
                        visit.point().result().orElseThrow(), rest, requireNonNull(visit.seen())));
      }
      node.next().forEach(edge -> follow(visit, edge));
    }
    Optional<Failure> simplest =
        failures.stream()
            .min(
                Comparator.<Failure>comparingInt(each -> each.seen().length)
                    .thenComparingInt(each -> source.faultsBehind(each.truth())));
    if (simplest.isPresent()) {
      throw errorOf(simplest.get());
    }
    code.requirePure();
    source.requireComplete();
  }

  private boolean mayFindAsShort(Visit<S> next) {
    int length = (next.seen() == null ? 0 : next.seen().length) + (atRest ? 0 : 1);
    return failures.isEmpty() || length <= failures.get(0).seen().length;
  }

  private void follow(Visit<S> from, Traces.Edge<Truth> edge) {
    Point<S> point = from.point();
    Truth update = edge.told();
    if (source.skips()) {
      open.addFirst(
          new Visit<>(
              new Point<>(
                  edge.node(),
                  code.carried(point.result()),
                  point.view() == View.EMPTY ? View.EMPTY : View.BEHIND),
              from.seen()));
    }
    // Nobody is told of the end of an object that they never knew.
    if (point.view() != View.EMPTY || !update.isGone()) {
      Seen seen = new Seen(update, from.seen());
      Code.Value<S> result;
      try {
        result = code.run(point.result(), update);
      } catch (Code.Unfit e) {
        throw e;
      } catch (RuntimeException | AssertionError e) {
        failures.add(new Failure("The code throws " + e + ".", seen, update, false, e));
        return;
      }
      if (!atRest) {
        judge(result, update, seen);
      }
      open.addLast(new Visit<>(new Point<>(edge.node(), Optional.of(result), View.CURRENT), seen));
    }
  }

  private void judge(Code.Value<S> result, Truth truth, Seen seen) {
    if (!judged.add(List.of(result, truth))) {
      return;
    }
    Throwable cause = null;
    try {
      if (holds.test(result.value(), truth)) {
        return;
      }
    } catch (AssertionError | RuntimeException e) {
      cause = e;
    }
    String thrown = cause == null ? "" : " The rule throws " + cause;
    failures.add(
        new Failure(
            "The code says " + result.value() + ", while in truth " + truth + "." + thrown,
            seen,
            truth,
            atRest,
            cause));
  }

  private AssertionError errorOf(Failure failure) {
    Optional<Truth> rest = Optional.of(failure.truth()).filter(any -> failure.atRest());
    List<Truth> seen = new ArrayList<>();
    for (Seen each = failure.seen(); each != null; each = each.before) {
      seen.add(0, each.update);
    }
    SavedHistory history = new SavedHistory(seen, rest, source.cause(seen, rest));
    StringBuilder text = new StringBuilder("Broken: " + rule + "\n" + failure.what() + "\n");
    text.append("The watcher sees")
        .append(rest.isPresent() ? " this, and then nothing more:\n" : ":\n");
    text.append(Messages.numbered(seen.stream().map(Truth::summary).toList()));
    text.append("On the node:\n")
        .append(
            Messages.numbered(
                history.steps().isEmpty() ? List.of("nothing yet") : history.steps()));
    try {
      text.append("To replay: PodHistories.replay(Path.of(\"")
          .append(history.save().toString().replace('\\', '/'))
          .append("\"))");
    } catch (IOException e) {
      text.append("The history could not be saved for replay: ").append(e);
    }
    return new AssertionError(text.toString(), failure.cause());
  }
}
