package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.AntiAffinityTerm;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.rule.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What must hold of the scheduler. */
public final class SchedulerRules {
  public static final Rule CACHE_HOLDS_BOUND_PODS =
      Rule.safety(
          "cache-holds-bound-pods",
          "Whatever the order of the node and pod watches, a node's entry in the scheduler's cache"
              + " holds exactly the pods that are known to be bound to it, besides those assumed.");

  public static final Rule ANTI_AFFINITY_KEPT =
      Rule.safety(
          "anti-affinity-kept",
          "No binding puts two pods that repel each other on one node, nor in one topology domain"
              + " unless one of their nodes changed too late for the scheduler to see.");

  public static final Rule FITTING_POD_IS_SCHEDULED =
      Rule.liveness(
          "fitting-pod-is-scheduled", "A pod that fits an existing node is scheduled in the end.");

  public static final Rule CACHE_CATCHES_UP =
      Rule.liveness(
          "cache-catches-up",
          "In the end the scheduler's cache has the API's nodes and bound pods, and nothing else.");

  public static final List<Rule> ALL =
      List.of(
          CACHE_HOLDS_BOUND_PODS, ANTI_AFFINITY_KEPT, FITTING_POD_IS_SCHEDULED, CACHE_CATCHES_UP);

  private final SchedulerSetup setup;
  private final Shared<SchedulerCache, Map<String, NodeInfo>> cache;

  SchedulerRules(SchedulerSetup setup) {
    this.setup = setup;
    this.cache = setup.cache;
  }

  void require() {
    Model model = setup.rig.model;
    Monitor<PersistentMap<PodUid, String>> known =
        model.monitor(
            "pods known to be bound",
            PersistentMap.<PodUid, String>empty(),
            cache.calls("putPod", "removePod").or(setup.rig.controller.process().restarts()),
            (pods, event, before) -> told(pods, event.call()));
    model.always(
        CACHE_HOLDS_BOUND_PODS.id(),
        state -> confirmed(state.get(cache)).equals(Set.copyOf(state.get(known).entrySet())));

    Monitor<List<String>> unseen =
        model.monitor(
            "nodes changed unseen",
            List.of(),
            setup
                .nodes
                .calls("create", "update", "put", "patch", "delete")
                .or(cache.calls("snapshot")),
            this::unseenAfter);
    model.never(
        ANTI_AFFINITY_KEPT.id(),
        setup.binds,
        (event, before) -> breaksAntiAffinity(event.call(), before, before.get(unseen)));

    model.eventuallyAlways(FITTING_POD_IS_SCHEDULED.id(), state -> !leavesRoom(state));
    model.eventuallyAlways(CACHE_CATCHES_UP.id(), state -> state.get(cache).equals(mirror(state)));
  }

  private static PersistentMap<PodUid, String> told(PersistentMap<PodUid, String> pods, Call call) {
    return switch (call.method()) {
      case "putPod" ->
          pods.with(call.argument(1, PodInfo.class).uid(), call.argument(0, String.class));
      case "removePod" -> pods.without(call.argument(1, PodUid.class));
      default -> PersistentMap.empty();
    };
  }

  private static Set<Map.Entry<PodUid, String>> confirmed(Map<String, NodeInfo> entries) {
    return entries.entrySet().stream()
        .flatMap(
            entry ->
                entry.getValue().pods().values().stream()
                    .filter(resident -> resident.standing() == NodeInfo.Standing.CONFIRMED)
                    .map(resident -> Map.entry(resident.pod().uid(), entry.getKey())))
        .collect(Collectors.toSet());
  }

  /** A change counts as seen once a choice starts from it, with no earlier choice outstanding. */
  private List<String> unseenAfter(List<String> nodes, Event event, State before) {
    if (!event.call().method().equals("snapshot")) {
      Object subject = event.call().arguments().get(0);
      String name = subject instanceof Node node ? node.name() : ((Target) subject).name().name();
      return event.failed() ? nodes : Lists.plus(nodes, name).stream().distinct().sorted().toList();
    }
    Map<String, NodeInfo> entries = before.get(cache);
    boolean outstanding =
        entries.values().stream()
            .flatMap(entry -> entry.pods().values().stream())
            .anyMatch(resident -> resident.standing() == NodeInfo.Standing.ASSUMED);
    if (outstanding || !setup.startsChoice(event)) {
      return nodes;
    }
    return Lists.without(
        nodes,
        name ->
            entries
                .getOrDefault(name, NodeInfo.BLANK)
                .node()
                .equals(before.get(setup.nodes).get(Name.of(name))));
  }

  private boolean breaksAntiAffinity(Call bind, State state, List<String> unseen) {
    String node = bind.argument(1, PodInfo.Bind.class).node();
    return unbound(state)
        .filter(pod -> pod.target().equals(bind.arguments().get(0)))
        .flatMap(pod -> nodesOfRivals(pod, node, state))
        .anyMatch(
            other -> other.equals(node) || !(unseen.contains(other) || unseen.contains(node)));
  }

  private boolean leavesRoom(State state) {
    return state.get(setup.nodes).list().stream()
        .filter(node -> node.ready() && !node.unschedulable())
        .anyMatch(
            node ->
                unbound(state)
                    .anyMatch(pod -> nodesOfRivals(pod, node.name(), state).findAny().isEmpty()));
  }

  private Stream<PodInfo> unbound(State state) {
    return state.get(setup.pods).list().stream().filter(pod -> pod.node().isEmpty());
  }

  /** Works from the API's pods and not from entries, and shares no code with the filter. */
  private Stream<String> nodesOfRivals(PodInfo pod, String node, State state) {
    return state.get(setup.pods).list().stream()
        .flatMap(
            other ->
                other.node().stream()
                    .filter(
                        theirs ->
                            Stream.concat(keysApart(pod, other), keysApart(other, pod))
                                .anyMatch(key -> sameDomain(key, node, theirs, state))));
  }

  private static Stream<String> keysApart(PodInfo owner, PodInfo other) {
    String namespace = other.name().namespace();
    return owner.antiAffinity().stream()
        .filter(term -> term.selector().matches(other.labels()))
        .filter(
            term ->
                term.namespaces().contains(namespace)
                    || (term.namespaces().isEmpty() && owner.name().namespace().equals(namespace)))
        .map(AntiAffinityTerm::topologyKey);
  }

  private boolean sameDomain(String key, String one, String other, State state) {
    Function<String, Optional<String>> domain =
        name -> state.get(setup.nodes).get(Name.of(name)).map(node -> node.labels().get(key));
    return domain.apply(one).isPresent() && domain.apply(one).equals(domain.apply(other));
  }

  private Map<String, NodeInfo> mirror(State state) {
    Map<String, NodeInfo> entries = new LinkedHashMap<>();
    for (Node node : state.get(setup.nodes).list()) {
      entries.put(node.name(), new NodeInfo(Optional.of(node), PersistentMap.empty()));
    }
    for (PodInfo pod : state.get(setup.pods).list()) {
      if (pod.node().isPresent()) {
        NodeInfo entry = entries.getOrDefault(pod.node().get(), NodeInfo.BLANK);
        NodeInfo.Resident resident = new NodeInfo.Resident(pod, NodeInfo.Standing.CONFIRMED);
        entries.put(
            pod.node().get(), new NodeInfo(entry.node(), entry.pods().with(pod.uid(), resident)));
      }
    }
    return entries;
  }
}
