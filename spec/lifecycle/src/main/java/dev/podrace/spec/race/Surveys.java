package dev.podrace.spec.race;

import dev.podrace.model.pod.Pod;
import dev.podrace.spec.check.Survey;
import dev.podrace.spec.node.Disturbance;
import dev.podrace.spec.node.ExploredNode;
import dev.podrace.spec.node.Goals;
import dev.podrace.spec.node.NodeScenario;

/** Scenarios in which the shipped code meets every rule, with no bug put back. */
final class Surveys {
  private Surveys() {}

  static Survey allFour() {
    NodeScenario scenario =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .allow(1, Disturbance.DELETION)
            .allow(1, Disturbance.FAILED_CALL)
            .allow(1, Disturbance.KUBELET_RESTART)
            .goals(Goals::relistLandsInSetUp)
            .goals(Goals::deletionLandsInSetUp)
            .goals(Goals::podBecomesReady)
            .goals(Goals::podIsCleanedUp)
            .goals(Surveys::allFourAtOnce);
    return new Survey(
        "all-four",
        "Relist, network set-up, deletion and status updates together, at full grain",
        scenario);
  }

  private static void allFourAtOnce(ExploredNode node) {
    node.model.mustSee(
        "a status is written for a deleted pod whose unfinished set-up a relist has seen",
        node.api.calls("patchStatus"),
        (event, before) ->
            Goals.isInSetUp(node, before)
                && before.get(node.api).list().stream().anyMatch(Pod::isDeleting)
                && before.get(node.cache).values().stream()
                    .anyMatch(entry -> !entry.cached().status().isEmpty()));
    node.model.mustSee(
        "the kubelet restarts during network set-up",
        node.kubelet.restarts(),
        (event, before) -> Goals.isInSetUp(node, before));
  }
}
