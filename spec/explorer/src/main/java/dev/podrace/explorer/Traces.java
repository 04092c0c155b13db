package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * All the sequences of changes that an observer of a model can see, as a graph with no cycle.
 * States with the same futures are one node, and no others: each path is the trace of a real run.
 *
 * @param <T> what the observer is told at each change
 */
public final class Traces<T> {
  /**
   * Who observes. All three are pure functions of the state.
   *
   * @param visible the part whose changes are seen
   * @param told what comes with a change, taken in the state just after it
   * @param ends whether there is no more to see, so that the search need go no further
   */
  public record Observer<T>(
      Function<State, ?> visible, Function<State, T> told, Predicate<State> ends) {}

  /** A change, and the node from which the trace goes on. */
  public record Edge<T>(T told, int node) {}

  /** What can be seen next, and how things can stand if nothing more is ever seen. */
  public record Node<T>(List<Edge<T>> next, List<T> rests) {}

  private final Model model;
  private final StateGraph graph;
  private final boolean complete;
  private final boolean everDisturbed;
  private final List<T> values = new ArrayList<>();
  private final Map<T, Integer> leastDisturbed = new HashMap<>();
  private final int[] visibleIn;
  private final int[] toldIn;
  private final Futures futures;
  private final Map<Integer, Node<T>> nodes = new ConcurrentHashMap<>();

  /**
   * Explores the model, up to {@code maxStates}. It checks no rule.
   *
   * @throws ModelException if a pass crashes, or the visible part can change for ever
   */
  public Traces(Model model, Observer<T> observer, int threads, long maxStates) {
    this.model = model;
    BreadthFirst search =
        new BreadthFirst(
            model,
            new Memo(model, "the end", state -> observer.ends().test(state) ? 1 : 0),
            threads);
    this.graph = search.graph;
    try (search) {
      while (!search.isFinished() && graph.store.size() <= maxStates) {
        search.advance(maxStates);
      }
    }
    if (search.brokenRule != null) {
      throw new ModelException(
          "the model "
              + new Tracer(model, graph, true).toState(search.brokenRule, search.brokenState));
    }
    this.complete = search.isFinished();
    this.everDisturbed = graph.hasDisturbedEdge();
    Memo visible = numbering(observer.visible(), new ArrayList<>());
    Memo told = numbering(observer.told(), values);
    this.visibleIn = new int[graph.store.size()];
    this.toldIn = new int[graph.store.size()];
    for (int state = 0; state < toldIn.length; state++) {
      int[] vector = graph.store.vectorOf(state);
      visibleIn[state] = visible.valueIn(vector);
      toldIn[state] = told.valueIn(vector);
      leastDisturbed.merge(values.get(toldIn[state]), vector[model.budget.slot], Math::min);
    }
    this.futures = new Futures(graph, visibleIn, toldIn);
  }

  /** Says whether the search finished. If not, the traces are real but some are missing. */
  public boolean isComplete() {
    return complete;
  }

  /** Says whether any disturbance could happen. */
  public boolean isEverDisturbed() {
    return everDisturbed;
  }

  /** Returns how many states were explored. */
  public int states() {
    return toldIn.length;
  }

  /** Returns what the first state shows, and the node from which all traces go on. */
  public Edge<T> first() {
    return new Edge<>(values.get(toldIn[0]), futures.nodeOf(0));
  }

  /** Returns the fewest disturbances after which things stand as this tells; 0 if they never do. */
  public int disturbancesBehind(T told) {
    return leastDisturbed.getOrDefault(told, 0);
  }

  /** Returns a node by its number. */
  public Node<T> node(int number) {
    return nodes.computeIfAbsent(
        number,
        any -> {
          List<Futures.Item> items = futures.itemsOf(number);
          return new Node<>(
              items.stream()
                  .filter(item -> !item.isRest())
                  .map(item -> new Edge<>(values.get(item.told()), item.node()))
                  .toList(),
              items.stream()
                  .filter(Futures.Item::isRest)
                  .map(item -> values.get(item.told()))
                  .toList());
        });
  }

  /**
   * Returns a run whose trace has these in this order, with as few disturbances as there can be.
   *
   * @param rest if present, the run shows nothing after the last of them, and comes to rest so
   */
  public synchronized List<Step> runShowing(List<T> seen, Optional<T> rest) {
    int[] wanted = seen.stream().mapToInt(values::indexOf).toArray();
    int resting = rest.map(values::indexOf).orElse(-1);
    IntPredicate isEnd =
        state -> rest.isEmpty() || (futures.restsIn(state) && toldIn[state] == resting);
    return new Tracer(model, graph, true)
        .along(Witness.find(graph, visibleIn, toldIn, wanted, isEnd));
  }

  private <V> Memo numbering(Function<State, ? extends V> view, List<V> byNumber) {
    Map<V, Integer> numbers = new HashMap<>();
    return new Memo(
        model,
        "the observer",
        state ->
            numbers.computeIfAbsent(
                view.apply(state),
                value -> {
                  byNumber.add(value);
                  return byNumber.size() - 1;
                }));
  }
}
