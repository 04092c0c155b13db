package dev.podrace.spec.fault;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Allowance;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.function.Consumer;

/** The ways in which the control plane takes a pod from its node. It marks the pod first. */
final class ControlPlaneDisruptions {

  private ControlPlaneDisruptions() {}

  /** Returns the disturbance in which the mark comes now, and the deletion in the end. */
  static Disturbance.Source deleting(String verb, PodCondition mark) {
    return following(verb, mark, PodTarget::delete);
  }

  /** The request fails after the mark, which is taken back in the end. */
  static Disturbance.Source abandoned() {
    return following(
        "begin to evict",
        Disruptions.EVICTED,
        target ->
            target
                .inApi()
                .filter(now -> !now.isDeleting() && !now.status().phase().isTerminal())
                .ifPresent(
                    now ->
                        target.mark(new PodCondition(PodCondition.DISRUPTION_TARGET, false, ""))));
  }

  private static Disturbance.Source following(
      String verb, PodCondition mark, Consumer<PodTarget> then) {
    return (node, limit) -> {
      for (Pod pod :
          Lists.without(
              node.pods,
              each ->
                  each.isStatic()
                      || (mark.equals(Disruptions.TAINTED)
                          && node.exposure.apply(each).toleratesAllTaints()))) {
        PodTarget target = new PodTarget(node, pod);
        Actor next =
            node.actor(
                    Cast.CONTROL_PLANE,
                    "go on to " + verb + " " + pod.uid(),
                    () -> then.accept(target))
                .atomic();
        node.disturbance(
            Cast.CONTROL_PLANE,
            verb + " " + pod.uid(),
            () -> {
              if (target
                  .onNode()
                  .filter(
                      now ->
                          !now.isDeleting()
                              && !now.status().phase().isTerminal()
                              && !now.status().isTrue(mark.type()))
                  .isPresent()) {
                target.mark(mark);
                next.wake();
              }
            },
            limit);
      }
    };
  }

  /**
   * The node's pods are marked unready, and collected if the node is removed. A kubelet that is cut
   * off is one that takes no step meanwhile. The taint that comes later is a disturbance of its
   * own.
   */
  static void nodeLoss(ExploredNode node, Allowance limit) {
    List<PodTarget> pods =
        Lists.without(node.pods, Pod::isStatic).stream()
            .map(pod -> new PodTarget(node, pod))
            .toList();
    Actor removal =
        node.actor(
                Cast.CONTROL_PLANE,
                "remove the lost node's pods",
                () -> pods.forEach(PodTarget::forceDelete))
            .atomic();
    Actor collection =
        node.actor(
                Cast.CONTROL_PLANE,
                "fail the lost node's pods",
                () -> {
                  pods.forEach(ControlPlaneDisruptions::collect);
                  removal.wake();
                })
            .atomic();
    Runnable silence =
        () ->
            pods.forEach(
                pod ->
                    pod.onNode()
                        .filter(now -> now.status().isReady())
                        .ifPresent(now -> pod.mark(Disruptions.NODE_NOT_READY)));
    node.disturbance(Cast.CONTROL_PLANE, "the node is silent for a while", silence, limit);
    node.disturbance(
        Cast.CONTROL_PLANE,
        "the node is lost for good",
        () -> {
          if (pods.stream().anyMatch(pod -> pod.onNode().isPresent())) {
            silence.run();
            collection.wake();
          }
        },
        limit);
  }

  private static void collect(PodTarget target) {
    target
        .onNode()
        .filter(pod -> !pod.status().phase().isTerminal())
        .ifPresent(
            pod ->
                target
                    .node()
                    .api
                    .proxy()
                    .patchStatus(
                        pod.name(),
                        pod.uid(),
                        pod.status().withPhase(PodPhase.FAILED, "").with(Disruptions.COLLECTED)));
  }
}
