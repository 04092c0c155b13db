package dev.podrace.explorer;

import dev.podrace.explorer.internal.Traces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** The traces of a model, read off its whole graph of states. */
final class TraceGraph<T> implements Traces<T> {
  private final Model model;
  private final StateGraph graph;
  private final Progress size;
  private final boolean complete;
  private final boolean everDisturbed;
  private final List<T> values = new ArrayList<>();
  private final Map<T, Integer> leastDisturbed = new HashMap<>();
  private final int[] visibleIn;
  private final int[] toldIn;
  private final Futures futures;
  private final Map<Integer, Traces.Node<T>> nodes = new ConcurrentHashMap<>();

  TraceGraph(
      Model model,
      Observer<T> observer,
      int threads,
      long maxStates,
      Predicate<Progress> tooLarge) {
    this.model = model;
    BreadthFirst search =
        new BreadthFirst(
            model,
            new Memo(model, "the end", state -> observer.ends().test(state) ? 1 : 0),
            threads);
    this.graph = search.graph;
    try (search) {
      search.run(maxStates, tooLarge, progress -> {});
    }
    if (search.brokenRule != null) {
      throw new ModelException(
          "the model "
              + new Tracer(model, graph, true).toState(search.brokenRule, search.brokenState));
    }
    this.size = search.progress();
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

  @Override
  public boolean isComplete() {
    return complete;
  }

  @Override
  public boolean isEverDisturbed() {
    return everDisturbed;
  }

  @Override
  public Progress size() {
    return size;
  }

  @Override
  public Edge<T> first() {
    return new Edge<>(values.get(toldIn[0]), futures.nodeOf(0));
  }

  @Override
  public int disturbancesBehind(T told) {
    return leastDisturbed.getOrDefault(told, 0);
  }

  @Override
  public Traces.Node<T> node(int number) {
    return nodes.computeIfAbsent(
        number,
        any -> {
          List<Futures.Item> items = futures.itemsOf(number);
          return new Traces.Node<>(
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

  @Override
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
