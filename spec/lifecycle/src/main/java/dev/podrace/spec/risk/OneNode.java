package dev.podrace.spec.risk;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.Order;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One search of a workload's pod on the shipped kubelet, told as its owner would see it. */
final class OneNode {
  final ExploredNode node;
  private final List<String> cast;
  private final List<Function<Step, Optional<String>>> tellers = new ArrayList<>();

  private OneNode(ExploredNode node, List<String> cast) {
    this.node = node;
    this.cast = cast;
  }

  /** Returns the scenario in which the pod is new on its node. */
  static NodeScenario starting(Workload workload, PodSpec spec) {
    PodSpec runnable =
        new PodSpec(
                spec.initContainers(),
                spec.containers(),
                spec.restartPolicy(),
                spec.terminationGracePeriod(),
                spec.hostNetwork(),
                List.of(),
                Optional.empty(),
                List.of())
            .mapContainers(each -> each.withImage("example/image"));
    return WatchedNode.scenario().pod(PodManifest.of(workload.name(), runnable));
  }

  /** Returns a pod of this container alone, for a question in which the others have no say. */
  static PodSpec alone(Workload workload, Container container) {
    Container app =
        new Container(
            container.name(),
            container.image(),
            container.pullPolicy(),
            false,
            container.requests(),
            container.probes(),
            container.hooks());
    return PodSpec.of(app)
        .withTerminationGracePeriod(workload.pod().spec().terminationGracePeriod());
  }

  /** Returns the one in which it runs, and is deleted at any step. */
  static NodeScenario stopping(Workload workload, PodSpec spec) {
    return starting(workload, WatchedNode.untimed(spec))
        .fromRunningPods()
        .allow(1, Disturbance.DELETION);
  }

  /**
   * Returns the story of the shortest run that breaks the rule which {@code setUp} adds.
   *
   * @param cast the containers that the story is about
   */
  static Optional<List<String>> search(
      Findings findings,
      Hazard hazard,
      NodeScenario scenario,
      List<String> cast,
      Consumer<OneNode> setUp) {
    List<OneNode> made = new ArrayList<>();
    Bound programs =
        Bound.of(
            hazard.assumption,
            node -> {
              made.add(new OneNode(node, cast));
              setUp.accept(made.get(0));
            });
    World world = Order.FIXED.narrow(scenario.with(programs).build(Effort.DEFAULT));
    return findings.search(hazard, world.model()).map(made.get(0)::tell);
  }

  /** Adds words for steps of the caller's own actors. */
  void alsoTell(Function<Step, Optional<String>> teller) {
    tellers.add(teller);
  }

  /** Adds a rule: the container gets no stop signal in such a state. */
  void neverSignal(Container container, Predicate<State> forbidden) {
    node.model.never(
        "no such stop signal",
        node.engine.calls("beginStopContainer"),
        (event, before) ->
            containerOf(event.call(), before).equals(container.name()) && forbidden.test(before));
  }

  /** Returns the name of the container that a call on the engine is about. */
  String containerOf(Call call, State state) {
    return state
        .get(node.engine)
        .container(call.argument(0, ContainerId.class))
        .map(found -> found.info().name())
        .orElse("");
  }

  Optional<PodStatus> status(State state) {
    return state.get(node.api).list().stream().findFirst().map(Pod::status);
  }

  private List<String> tell(List<Step> steps) {
    return steps.stream()
        .flatMap(
            step ->
                Stream.concat(
                    own(step).stream(),
                    tellers.stream().flatMap(teller -> teller.apply(step).stream())))
        .distinct()
        .toList();
  }

  private Optional<String> own(Step step) {
    Call call = step.event().call();
    if (node.api.calls("deletePod").test(call) && !node.isKubelet(step.event().actor())) {
      return Optional.of(
          "API server: marks the pod as deleted, as in any rollout, drain or scale-down");
    }
    if (!node.engine.calls("startContainer", "beginStopContainer").test(call)) {
      return Optional.empty();
    }
    return Optional.of(containerOf(call, step.after()))
        .filter(cast::contains)
        .map(
            name ->
                call.method().equals("startContainer")
                    ? "kubelet: starts container " + name
                    : "kubelet: sends "
                        + name
                        + " its stop signal, and will kill it in "
                        + PreStop.words(call.argument(1, Duration.class)));
  }
}
