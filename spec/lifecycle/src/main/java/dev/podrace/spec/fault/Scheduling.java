package dev.podrace.spec.fault;

import dev.podrace.explorer.Allowance;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.function.Predicate;

/** The time before a node has its pod. The kubelet's list holds only the pods that are bound. */
public final class Scheduling {
  public static final PodCondition GATED =
      new PodCondition(PodCondition.SCHEDULED, false, "SchedulingGated");
  private static final PodCondition UNSCHEDULABLE =
      new PodCondition(PodCondition.SCHEDULED, false, "Unschedulable");
  private static final PodCondition BOUND = new PodCondition(PodCondition.SCHEDULED, true, "");

  private Scheduling() {}

  /** Says whether a pod that names no node is still without one. */
  public static boolean isUnbound(PodStatus status) {
    return status.phase() == PodPhase.PENDING
        && status.containerStatuses().isEmpty()
        && !status.isTrue(PodCondition.SCHEDULED);
  }

  /** Adds the scheduler. A pod that is gated, or that has found no node, may stay so for ever. */
  public static void addTo(ExploredNode node) {
    List<Pod> waiting = waitingPods(node);
    if (waiting.isEmpty() || isScheduled(node, waiting.get(0))) {
      return;
    }
    List<PodUid> uids = waiting.stream().map(Pod::uid).toList();
    node.seams.replace(
        ApiServer::listPods,
        api ->
            Lists.without(
                api.listPods(), pod -> uids.contains(pod.uid()) && isUnbound(pod.status())));
    for (Pod pod : waiting) {
      PodTarget target = new PodTarget(node, pod);
      node.actor(
              Cast.CONTROL_PLANE,
              binderOf(pod),
              () -> write(target, status -> status.conditions().isEmpty(), BOUND))
          .periodic()
          .atomic();
      node.actor(
              Cast.CONTROL_PLANE,
              "find a node for " + pod.uid(),
              () -> write(target, status -> !status.conditions().isEmpty(), BOUND))
          .periodic()
          .atomic()
          .optional();
    }
  }

  static void unschedulable(ExploredNode node, Allowance limit) {
    addTo(node);
    for (Pod pod : waitingPods(node)) {
      node.disturbance(
          Cast.CONTROL_PLANE,
          "no node fits " + pod.uid(),
          () -> write(new PodTarget(node, pod), any -> true, UNSCHEDULABLE),
          limit);
    }
  }

  static boolean isWaiting(ExploredNode node, Pod inApi) {
    return isScheduled(node, inApi) && isUnbound(inApi.status());
  }

  static boolean isScheduled(ExploredNode node, Pod pod) {
    return node.lanes.containsKey(binderOf(pod));
  }

  private static List<Pod> waitingPods(ExploredNode node) {
    return Lists.without(
        node.pods, pod -> pod.isStatic() || !node.exposure.apply(pod).isScheduled());
  }

  private static String binderOf(Pod pod) {
    return "bind " + pod.uid();
  }

  private static void write(PodTarget target, Predicate<PodStatus> when, PodCondition condition) {
    target
        .inApi()
        .filter(now -> isUnbound(now.status()) && !now.isDeleting() && when.test(now.status()))
        .ifPresent(now -> target.mark(condition));
  }
}
