package dev.podrace.explorer.internal;

import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.ModelException;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Replay;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.explorer.internal.replay.Memo;
import dev.podrace.explorer.internal.replay.Move;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Watchdog;
import dev.podrace.explorer.internal.search.BreadthFirst;
import dev.podrace.explorer.internal.search.StateGraph;
import dev.podrace.explorer.internal.state.Numbering;
import dev.podrace.explorer.internal.state.StateVector;
import dev.podrace.explorer.internal.trace.Futures;
import dev.podrace.explorer.internal.trace.Tracer;
import dev.podrace.explorer.internal.trace.Witness;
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

  private final Model source;
  private final Program program;
  private final StateGraph graph;
  private final Progress size;
  private final boolean complete;
  private final boolean everDisturbed;
  private final Numbering<T> values = new Numbering<>();
  private final Map<T, Integer> leastDisturbed = new HashMap<>();
  private final int[] visibleIn;
  private final int[] toldIn;
  private final Futures futures;
  private final Map<Integer, Node<T>> nodes = new ConcurrentHashMap<>();

  private Traces(
      Model source,
      Observer<T> observer,
      int threads,
      long maxStates,
      Predicate<Progress> tooLarge) {
    this.source = source;
    this.program = source.program();
    BreadthFirst search =
        new BreadthFirst(
            program,
            new Memo(
                program, "the end", state -> observer.ends().test(Model.stateOf(state)) ? 1 : 0),
            threads);
    this.graph = search.graph;
    search.run(maxStates, () -> tooLarge.test(search.progress(Progress::new)), () -> {});
    if (search.brokenRule != null) {
      Tracer tracer = new Tracer(program, graph.store, true);
      Tracer.Finding run =
          tracer.toEndOf(tracer.pathTo(graph, search.brokenState), search.brokenRule);
      throw program.unfit(
          "the model " + new Counterexample(run.rule(), stepsOf(run.moves()), run.loopStart()));
    }
    this.size = search.progress(Progress::new);
    this.complete = search.isFinished();

    Memo visible = numbering(observer.visible(), new Numbering<Object>());
    Memo told = numbering(observer.told(), values);
    this.visibleIn = new int[graph.store.size()];
    this.toldIn = new int[graph.store.size()];
    int mostSpent = 0;
    for (int state = 0; state < toldIn.length; state++) {
      StateVector vector = graph.store.vectorOf(state);
      mostSpent = Math.max(mostSpent, vector.get(Program.SPENT));
      visibleIn[state] = visible.valueIn(vector);
      toldIn[state] = told.valueIn(vector);
      leastDisturbed.merge(values.get(toldIn[state]), vector.get(Program.SPENT), Math::min);
    }
    this.everDisturbed = mostSpent > 0;
    this.futures = new Futures(program, graph, visibleIn, toldIn);
  }

  /**
   * Explores the model, up to {@code maxStates} or a level at which it is {@code tooLarge}. It
   * checks no rule.
   *
   * @throws ModelException if a pass crashes, or the visible part can change for ever
   */
  public static <T> Traces<T> of(
      Model model,
      Observer<T> observer,
      int threads,
      long maxStates,
      Predicate<Progress> tooLarge) {
    return Watchdog.run(
        model.program(), () -> new Traces<>(model, observer, threads, maxStates, tooLarge));
  }

  /** Says whether the search finished. If not, the traces are real but some are missing. */
  public boolean isComplete() {
    return complete;
  }

  /** Says whether any disturbance could happen. */
  public boolean isEverDisturbed() {
    return everDisturbed;
  }

  /** Returns how much was explored. */
  public Progress size() {
    return size;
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
    int[] wanted = seen.stream().mapToInt(values::find).toArray();
    int resting = rest.map(values::find).orElse(-1);
    IntPredicate isEnd =
        state -> rest.isEmpty() || (futures.restsIn(state) && toldIn[state] == resting);
    return stepsOf(
        new Tracer(program, graph.store, true)
            .along(Witness.find(graph, visibleIn, toldIn, wanted, isEnd)));
  }

  private List<Step> stepsOf(List<Move> moves) {
    Replay replay = new Replay(source);
    return moves.stream()
        .map(
            move ->
                replay
                    .step(move.actor().name, move.fault() == null ? null : move.fault().name)
                    .orElseThrow())
        .toList();
  }

  private <V> Memo numbering(Function<State, ? extends V> view, Numbering<V> numbers) {
    return new Memo(
        program, "the observer", state -> numbers.numberOf(view.apply(Model.stateOf(state))));
  }
}
