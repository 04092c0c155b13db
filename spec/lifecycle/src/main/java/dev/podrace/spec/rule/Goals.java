package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.State;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** States that several scenarios must reach. */
public final class Goals {
  private Goals() {}

  /** Some pod shows as ready in the API. */
  public static void podBecomesReady(ExploredNode node) {
    node.model.mustReach(
        "a pod is ready",
        state -> state.get(node.api).list().stream().anyMatch(pod -> pod.status().isReady()));
  }

  /** Some pod shows all its containers as ready, whatever its readiness gates say. */
  public static void containersBecomeReady(ExploredNode node) {
    node.model.mustReach(
        "a pod's containers are ready",
        state ->
            state.get(node.api).list().stream()
                .anyMatch(pod -> pod.status().isTrue(PodCondition.CONTAINERS_READY)));
  }

  /** A pod that has had a sandbox is gone from the API, the runtime and the kubelet. */
  public static void podIsCleanedUp(ExploredNode node) {
    node.model.mustReach(
        "a pod that has run is gone without trace",
        state ->
            state.get(node.engine).hasEmptiedAPod()
                && state.get(node.api).pods().isEmpty()
                && state.get(node.workers).isEmpty());
  }

  /** A relist looks at a sandbox between its start and the end of its network set-up. */
  public static void relistLandsInSetUp(ExploredNode node) {
    node.model.mustSee(
        "a relist inspects a sandbox during its network set-up",
        Calls.to(ProcessHost::inspectSandbox),
        (event, before) -> event.actor().equals("relist") && isInSetUp(node, before));
  }

  /** The user's deletion reaches the API between a sandbox's start and the end of its set-up. */
  public static void deletionLandsInSetUp(ExploredNode node) {
    node.model.mustSee(
        "the pod is deleted during its network set-up",
        Calls.to(ApiServer::deletePod),
        (event, before) -> !node.isKubelet(event.actor()) && isInSetUp(node, before));
  }

  /** Says whether a sandbox runs that has neither an address nor a container yet. */
  public static boolean isInSetUp(ExploredNode node, State state) {
    EngineState engine = state.get(node.engine);
    return engine.sandboxes().stream().anyMatch(sandbox -> sandbox.info().ready())
        && engine.containers().isEmpty()
        && state.get(node.network).held().isEmpty();
  }

  /** Like {@link #sees(String, Function, BiPredicate)}, for calls that are the same on any node. */
  public static Consumer<ExploredNode> sees(
      String goal, Calls calls, BiPredicate<ExploredNode, State> when) {
    return sees(goal, any -> calls, when);
  }

  /** One of these calls is made in a state that satisfies {@code when}. */
  public static Consumer<ExploredNode> sees(
      String goal,
      Function<ExploredNode, Predicate<Call>> calls,
      BiPredicate<ExploredNode, State> when) {
    return node ->
        node.model.mustSee(goal, calls.apply(node), (event, before) -> when.test(node, before));
  }

  /** One of these calls fails. */
  public static Consumer<ExploredNode> fails(String goal, Calls calls) {
    return node -> node.model.mustSee(goal, calls, (event, before) -> event.failed());
  }

  /** The API shows a pod with such a status. */
  public static Consumer<ExploredNode> shows(String what, Predicate<PodStatus> status) {
    return node ->
        node.model.mustReach(
            "the API shows " + what,
            state -> state.get(node.api).list().stream().map(Pod::status).anyMatch(status));
  }

  /** The last of the scenario's pods comes to run. */
  public static void lastPodRuns(ExploredNode node) {
    PodUid last = node.pods.get(node.pods.size() - 1).uid();
    node.model.mustReach(last + " runs", state -> runs(node, state, last));
  }

  /** A container runs in a sandbox that is not its pod's first. */
  public static void podRunsAgain(ExploredNode node) {
    node.model.mustReach(
        "an app container runs in a new sandbox",
        state ->
            state.get(node.engine).containers().stream()
                .anyMatch(
                    each ->
                        each.isRunning()
                            && !each.info().sandbox().value().endsWith("sandbox-1")
                            && node.specOf(each.info().id().pod()).containers().stream()
                                .anyMatch(app -> app.name().equals(each.info().name()))));
  }

  /** Says whether a container of the pod runs. */
  public static boolean runs(ExploredNode node, State state, PodUid pod) {
    return new Facts(node, state).runsAnything(pod);
  }
}
