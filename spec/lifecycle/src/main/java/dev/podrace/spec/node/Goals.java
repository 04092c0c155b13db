package dev.podrace.spec.node;

import dev.podrace.explorer.State;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.pod.PodCondition;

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
            state.get(node.engine).serialFloor() > 0
                && state.get(node.api).pods().isEmpty()
                && state.get(node.workers).isEmpty());
  }

  /** A relist looks at a sandbox between its start and the end of its network set-up. */
  public static void relistLandsInSetUp(ExploredNode node) {
    node.model.mustSee(
        "a relist inspects a sandbox during its network set-up",
        node.engine.calls("inspectSandbox"),
        (event, before) -> event.actor().equals("relist") && isInSetUp(node, before));
  }

  /** The user's deletion reaches the API between a sandbox's start and the end of its set-up. */
  public static void deletionLandsInSetUp(ExploredNode node) {
    node.model.mustSee(
        "the pod is deleted during its network set-up",
        node.api.calls("deletePod"),
        (event, before) -> !node.isKubelet(event.actor()) && isInSetUp(node, before));
  }

  /** Says whether a sandbox runs that has neither an address nor a container yet. */
  public static boolean isInSetUp(ExploredNode node, State state) {
    EngineState engine = state.get(node.engine);
    return engine.sandboxes().stream().anyMatch(sandbox -> sandbox.info().ready())
        && engine.containers().isEmpty()
        && state.get(node.network).held().isEmpty();
  }
}
