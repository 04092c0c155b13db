package dev.podrace.spec.fault;

import dev.podrace.explorer.Allowance;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.Resources;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Disturbances that a node, or a user of one of its pods, brings about in more than one way. */
final class NodeTrouble {
  static final String SHUTDOWN = "the node begins to shut down";
  private static final Container DEBUGGER = Container.of("debugger", "busybox:1");

  private NodeTrouble() {}

  static void shutdown(ExploredNode node, Allowance limit) {
    node.disturbance(
        Cast.MACHINE, SHUTDOWN, () -> node.strains.proxy().setShuttingDown(true), limit);
  }

  static void storageLimit(ExploredNode node, Allowance limit) {
    PodTarget.each(
            Cast.MACHINE,
            "exceed the storage limit of",
            pod -> node.exposure.apply(pod).hasStorageLimit(),
            it -> it.strain(NodeStrains::exceedStorageLimit))
        .addTo(node, limit);
  }

  /** A pod is refused before it has a worker, or a restarted kubelet refuses it while it runs. */
  static void rejection(ExploredNode node, Allowance limit) {
    node.mayRefuseAtWill = true;
    for (Pod pod : Lists.without(node.pods, Pod::isStatic)) {
      List<PodEvent.Reason> reasons = reasonsFor(pod, node.exposure.apply(pod));
      PodTarget target = new PodTarget(node, pod);
      Predicate<Boolean> isAdmitted =
          admitted ->
              node.workers.proxy().configOf(pod.uid()).isPresent() == admitted
                  && target.onNode().isPresent()
                  && !node.strains.proxy().read().unfit().containsKey(pod.uid());
      for (PodEvent.Reason reason : reasons) {
        node.disturbance(
            Cast.MACHINE,
            "refuse " + pod.uid() + " with " + reason.apiName(),
            () -> {
              if (isAdmitted.test(false)) {
                node.strains.proxy().refuse(pod.uid(), reason);
              }
            },
            limit);
      }
      node.disturbance(
          Cast.MACHINE,
          "restart, and refuse " + pod.uid(),
          () -> {
            if (isAdmitted.test(true)
                && target
                    .inApi()
                    .filter(now -> now.status().phase() == PodPhase.RUNNING)
                    .isPresent()) {
              node.strains.proxy().refuse(pod.uid(), reasons.get(reasons.size() - 1));
              node.kubelet.restart();
            }
          },
          limit);
    }
  }

  static void debugging(ExploredNode node, Allowance limit) {
    node.debuggers = List.of(DEBUGGER);
    PodTarget.byUser("debug", PodTarget::isInApi, it -> it.addDebugger(DEBUGGER))
        .addTo(node, limit);
    for (Pod pod : Lists.without(node.pods, Pod::isStatic)) {
      node.actor(
              Cast.MACHINE,
              "the debugger of " + pod.uid() + " ends",
              () -> node.engine.proxy().exit(pod.uid(), DEBUGGER.name(), 0))
          .periodic()
          .atomic()
          .optional();
    }
  }

  /** The API refuses a resize that gives a pod its first requests. */
  static void resizing(ExploredNode node, Allowance limit) {
    Predicate<Pod> resizable =
        pod ->
            !pod.isStatic()
                && pod.spec().containers().stream()
                    .anyMatch(each -> !each.requests().equals(Resources.NONE));
    PodTarget.byUser("double the requests of", resizable, it -> it.resize(2, 1)).addTo(node, limit);
    PodTarget.byUser(
            "halve the requests of",
            resizable.and(any -> !node.capacity.equals(Resources.UNLIMITED)),
            it -> it.resize(1, 2))
        .addTo(node, limit);
  }

  private static List<PodEvent.Reason> reasonsFor(Pod pod, Exposure exposure) {
    Resources requests = pod.spec().requests();
    List<PodEvent.Reason> reasons = new ArrayList<>(List.of(PodEvent.Reason.OUT_OF_PODS));
    if (requests.milliCpu() > 0) {
      reasons.add(PodEvent.Reason.OUT_OF_CPU);
    }
    if (requests.memoryBytes() > 0) {
      reasons.add(PodEvent.Reason.OUT_OF_MEMORY);
    }
    if (exposure.hasHostPort()) {
      reasons.add(PodEvent.Reason.NODE_PORTS);
    }
    if (exposure.isSelective()) {
      reasons.add(PodEvent.Reason.NODE_AFFINITY);
    }
    return reasons;
  }
}
