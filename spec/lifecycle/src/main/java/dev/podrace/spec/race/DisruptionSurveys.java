package dev.podrace.spec.race;

import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Resources;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.Order;
import dev.podrace.spec.scenario.Ordered;
import dev.podrace.spec.world.Grain;
import java.util.List;

/** Disruptions that meet another fault, or another pod. {@link Shapes} has each alone. */
final class DisruptionSurveys {
  private static final PodSpec LEAN = PodSpec.of(Pods.APP).onHostNetwork();

  private DisruptionSurveys() {}

  static List<Survey> all() {
    return List.of(killAndFault(), shutdownInOrder(), deferredResize());
  }

  private static Survey killAndFault() {
    NodeScenario scenario =
        new NodeScenario("The job web runs.")
            .coarse()
            .pod(Pods.web(Pods.JOB.onHostNetwork()))
            .countingGenerations()
            .fromRunningPods()
            .allow(
                1,
                Disturbance.NODE_PRESSURE,
                Disturbance.NODE_SHUTDOWN,
                Disturbance.ADMISSION_REJECTION,
                Disturbance.API_EVICTION,
                Disturbance.DEBUGGING)
            .allow(
                1,
                Disturbance.KUBELET_RESTART,
                Disturbance.DELETION,
                Disturbance.CLEAN_EXIT,
                Disturbance.FAILED_CALL)
            .goals(
                Goals.shows(
                    "a disruption's target",
                    status -> status.isTrue(PodCondition.DISRUPTION_TARGET)));
    return new Survey(
        "disruption-and-fault",
        "A job is evicted, refused or debugged, beside another fault",
        scenario);
  }

  private static Survey shutdownInOrder() {
    NodeScenario scenario =
        new NodeScenario("The pod web runs beside the critical pod db.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP)
            .pod(Pods.web(LEAN))
            .pod(PodManifest.of("db", LEAN.withPriority(PodSpec.CRITICAL_PRIORITY)))
            .fromRunningPods()
            .allow(1, Disturbance.NODE_SHUTDOWN, Disturbance.NODE_PRESSURE)
            .goals(Goals.shows("a terminated pod", status -> status.reason().equals("Terminated")));
    return new Survey(
        "shutdown-in-order", "A node with a critical pod runs short, or shuts down", scenario);
  }

  private static Survey deferredResize() {
    PodSpec some = LEAN.mapContainers(app -> app.withRequests(new Resources(400, 0)));
    NodeScenario scenario =
        new NodeScenario("The pods web and db each hold 400m of the node's one core.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP)
            .pod(Pods.web(some))
            .pod(PodManifest.of("db", some))
            .capacity(Pods.ONE_CORE)
            .countingGenerations()
            .fromRunningPods()
            .allow(1, Disturbance.RESIZE)
            .allow(1, Disturbance.FORCE_DELETION, Disturbance.KUBELET_RESTART)
            .goals(
                Goals.shows(
                    "a resize that waits", status -> status.isTrue(PodCondition.RESIZE_PENDING)));
    return new Survey(
        "deferred-resize",
        "A resize waits for another pod's room, across a restart",
        new Ordered(scenario, Order.FIXED));
  }
}
