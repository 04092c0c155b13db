package dev.podrace.spec.history;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Verdict;
import dev.podrace.explorer.internal.Traces;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.port.ApiServer;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.Ladder;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.Order;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Every history of one pod, as a graph in which each path is that of a real run. An object goes in
 * two updates, as it does in the API: its grace period turns zero, and then it is gone.
 */
public final class Histories {
  /** The states that a search may take, unless the caller says otherwise. */
  public static final long MAX_STATES = 5_000_000;

  private final NodeScenario.Built built;
  private final Traces<Update> traces;

  /** The nodes between an object's last two updates. Their numbers are negative. */
  private final List<Traces.Node<Update>> lastMoments = new ArrayList<>();

  private final Map<Traces.Edge<Update>, Traces.Edge<Update>> beforeGone = new HashMap<>();

  /** Explores the scenario, on all cores. */
  public Histories(HistoryScenario scenario, long maxStates) {
    this(scenario, Order.ANY, maxStates, size -> false);
  }

  /** Explores some orders of steps, and gives up at a level at which it is {@code tooLarge}. */
  public Histories(
      HistoryScenario scenario, Order order, long maxStates, Predicate<Progress> tooLarge) {
    NodeScenario.Built whole = scenario.build();
    this.built = new NodeScenario.Built(order.narrow(whole.world()), whole.node());
    ExploredNode node = built.node();
    Monitor<Optional<Pod>> removed =
        node.model.monitor(
            "the object's last version",
            Optional.<Pod>empty(),
            Calls.to(ApiServer::deletePod),
            (last, event, before) ->
                last.or(
                    () ->
                        before.get(node.api).list().stream()
                            .filter(pod -> goes(pod, event.call().argument(2, Duration.class)))
                            .findAny()));
    Monitor<PersistentMap<String, Integer>> collected = CollectedExits.of(node);
    Function<State, Pod> object =
        state -> state.get(removed).orElseGet(() -> state.get(node.api).list().get(0));
    Predicate<State> gone = state -> state.get(removed).isPresent();
    this.traces =
        Traces.of(
            node.model,
            new Traces.Observer<>(
                state -> Update.Shown.of(object.apply(state), gone.test(state)),
                state ->
                    Update.of(
                        node, state, object.apply(state), gone.test(state), state.get(collected)),
                gone),
            Runtime.getRuntime().availableProcessors(),
            maxStates,
            tooLarge);
  }

  /** Returns the largest search of a ladder that finishes, with every kind of disturbance. */
  public static Ladder.Attempt<Histories> largest(
      Ladder ladder, PodManifest pod, Exposure exposure, Profile profile, long maxStates) {
    // One container costs about as much in any order as in a fixed one, so those would be wasted.
    Ladder worthwhile =
        pod.spec().allContainers().size() == 1 ? ladder.withoutEarlyOrders() : ladder;
    return worthwhile.climb(
        pod.spec(),
        (rung, tooLarge) -> {
          Histories found =
              new Histories(
                  new HistoryScenario(pod, exposure, rung.budget(), HistoryScenario.ALL, profile),
                  rung.order(),
                  maxStates,
                  requireNonNullElse(tooLarge, size -> false));
          Verdict verdict = found.isComplete() ? Verdict.HOLDS : Verdict.INCOMPLETE;
          return new Ladder.Attempt<>(rung, verdict, found.size(), found);
        });
  }

  /** Says whether the search finished. If not, the histories are real but some are missing. */
  public boolean isComplete() {
    return traces.isComplete();
  }

  /** Says whether any of the disturbances can happen to this pod. */
  public boolean isEverDisturbed() {
    return traces.isEverDisturbed();
  }

  /** Returns how many states were explored. */
  public int states() {
    return Math.toIntExact(size().states());
  }

  /** Returns how much was explored. */
  public Progress size() {
    return traces.size();
  }

  /** Returns all that limits the search. */
  public List<String> bounds() {
    return built.world().bounds();
  }

  /** Returns the pod as it is created. */
  public Traces.Edge<Update> first() {
    return traces.first();
  }

  /** Returns what can follow an update. */
  public synchronized Traces.Node<Update> node(int number) {
    if (number < 0) {
      return lastMoments.get(~number);
    }
    Traces.Node<Update> node = traces.node(number);
    return new Traces.Node<>(
        Lists.replace(
            node.next(),
            edge -> edge.told().shown().gone(),
            edge -> beforeGone.computeIfAbsent(edge, this::addLastMoment)),
        node.rests());
  }

  /** Returns the fewest disturbances that lead to an update. */
  public int disturbancesBehind(Update update) {
    return Math.max(
        traces.disturbancesBehind(update), traces.disturbancesBehind(update.withGone(true)));
  }

  /** Tells what happens on the node in a run that shows these updates, and perhaps then rests. */
  public List<String> cause(List<Update> seen, Optional<Update> rest) {
    List<Update> written = new ArrayList<>();
    for (Update update : seen) {
      Update real =
          beforeGone.keySet().stream().anyMatch(edge -> edge.told().withGone(false).equals(update))
              ? update.withGone(true)
              : update;
      if (!(real.shown().gone() && written.contains(real))) {
        written.add(real);
      }
    }
    return WatchedNode.tell(built, traces.runShowing(written, rest));
  }

  private Traces.Edge<Update> addLastMoment(Traces.Edge<Update> gone) {
    lastMoments.add(new Traces.Node<>(List.of(gone), List.of()));
    return new Traces.Edge<>(gone.told().withGone(false), ~(lastMoments.size() - 1));
  }

  private static boolean goes(Pod pod, Duration grace) {
    return pod.manifest().finalizers().isEmpty()
        && (grace.isZero() || pod.status().phase().isTerminal());
  }
}
