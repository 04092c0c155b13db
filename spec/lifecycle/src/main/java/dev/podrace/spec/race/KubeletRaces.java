package dev.podrace.spec.race;

import dev.podrace.explorer.Register;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ReportingRules;
import dev.podrace.spec.rule.StatusRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Substitute;
import java.util.List;

/** Races of the workers, housekeeping, the prober and the health check. */
final class KubeletRaces {
  private KubeletRaces() {}

  static Race sandboxErrorAfterDelete() {
    Races.Entry entry =
        new Races.Entry(
            "sandbox-error-after-delete",
            "A deleted pod gets a warning that its sandbox could not be created",
            List.of(98933, 104268),
            "A pod is deleted while its network is being set up, which makes the set-up fail. The worker asks"
                + " whether it has begun to terminate the pod. It has not, since it was busy with the sandbox,"
                + " so it raises an alarm about a pod that nobody wants.",
            "The worker asks whether termination was requested. A failure that comes before the deletion has"
                + " reached the kubelet is still reported.");
    NodeScenario shipped =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .allow(1, Disturbance.DELETION, Disturbance.FORCE_DELETION)
            .allow(1, Disturbance.SET_UP_FAULT)
            .goals(KubeletRaces::setUpFailsOnEitherSideOfTheRequest)
            .goals(Goals::podIsCleanedUp);
    Substitute asksWhetherItHasBegun =
        node ->
            node.seams.replace(
                PodWorkers::isPodTerminationRequested,
                (workers, uid) -> workers.shouldPodContainersBeTerminating(uid));
    return Races.onNode(
        entry, ReportingRules.NO_SANDBOX_WARNING_AFTER_DELETE, shipped, asksWhetherItHasBegun);
  }

  static Race mirrorGoneBeforeGrace() {
    Races.Entry entry =
        new Races.Entry(
            "mirror-gone-before-grace",
            "A static pod vanishes from the API while its containers still run",
            List.of(90999, 92442),
            "A static pod comes from a file on the node, and the API shows it through a mirror pod. When the file"
                + " is removed, housekeeping finds a mirror pod with no manifest and deletes it at once, although"
                + " the containers have their whole grace period ahead of them.",
            "Housekeeping keeps a mirror pod for as long as its static pod could have running containers.");
    NodeScenario shipped =
        new NodeScenario("The static pod web runs, and has a mirror pod in the API.")
            .staticPod(Pods.web())
            .fromRunningPods()
            .allow(1, Disturbance.MANIFEST_REMOVAL)
            .allow(
                1, Disturbance.KUBELET_RESTART, Disturbance.FAILED_CALL, Disturbance.IGNORED_STOP)
            .goals(
                node ->
                    node.model.mustSee(
                        "housekeeping finds the mirror pod of a terminating static pod",
                        Calls.to(PodWorkers::couldHaveRunningContainers),
                        (event, before) -> Boolean.TRUE.equals(event.reply())))
            .goals(Goals::podIsCleanedUp);
    Substitute goesByConfigAlone =
        node -> node.seams.replace(PodWorkers::couldHaveRunningContainers, (workers, uid) -> false);
    return Races.onNode(entry, StatusRules.MIRROR_OUTLIVES_CONTAINERS, shipped, goesByConfigAlone);
  }

  static Race probeEventsLostOnRestart() {
    Races.Entry entry =
        new Races.Entry(
            "probe-events-lost-on-restart",
            "After a kubelet restart, failed probes leave no event",
            List.of(8239, 84792),
            "To record an event, the prober looks the container up in a table that is filled when a container is"
                + " started. A restarted kubelet adopts running containers without starting them, so the table is"
                + " empty. Probes fail and take effect, and nothing tells the pod's owner why.",
            "The event is built from the pod's spec each time. There is no table.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, and passes its readiness probe.")
            .pod(Pods.web(PodSpec.of(Pods.APP.withProbe(ProbeType.READINESS, Probe.DEFAULT))))
            .fromRunningPods()
            .allow(1, Disturbance.KUBELET_RESTART)
            .allow(2, Disturbance.PROBE_FAILURE, Disturbance.READINESS_RECOVERY)
            .goals(
                node ->
                    node.model.mustSee(
                        "a probe fails on a container that this kubelet did not start",
                        ReportingRules.events(node, PodEvent.Reason.UNHEALTHY),
                        (event, before) -> before.get(node.readiness).isEmpty()));
    return Races.onNode(
        entry, ReportingRules.FAILED_PROBE_IS_REPORTED, shipped, KubeletRaces::needsAReference);
  }

  static Race healthzFailsOnRuntimeError() {
    Races.Entry entry =
        new Races.Entry(
            "healthz-fails-on-runtime-error",
            "A runtime outage gets a healthy kubelet killed",
            List.of(47124, 37865),
            "While the runtime is down the sync loop skips its work on purpose, and its heartbeat with it. The"
                + " health check takes the old heartbeat for a stuck loop, and the supervisor kills a kubelet that"
                + " is working as designed.",
            "The loop beats on every iteration, a skipped one included. An outage makes the node not ready, and"
                + " nothing more.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, and the kubelet is healthy.")
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, Disturbance.RUNTIME_OUTAGE)
            .allow(1, Disturbance.FORCE_DELETION)
            .goals(KubeletRaces::outageAndStuckLoopAreToldApart);
    Substitute beatsOnlyWhenWorking =
        node ->
            node.seams.replaceVoid(
                HealthTracker::syncLoopRan,
                health -> {
                  if (health.snapshot().isRuntimeUp()) {
                    health.syncLoopRan();
                  }
                });
    return Races.onNode(entry, ReportingRules.LIVE_WHILE_LOOP_TURNS, shipped, beatsOnlyWhenWorking);
  }

  private static void setUpFailsOnEitherSideOfTheRequest(ExploredNode node) {
    PodUid pod = node.pods.get(0).uid();
    node.model.mustSee(
        "set-up fails after the deletion has reached the kubelet",
        Calls.to(NetworkPlugin::setUpPod),
        (event, before) -> event.failed() && ReportingRules.isToTerminate(node, before, pod));
    node.model.mustSee(
        "a failure that beats the deletion to the kubelet is reported",
        ReportingRules.events(node, PodEvent.Reason.FAILED_CREATE_POD_SANDBOX),
        (event, before) -> before.get(node.api).pods().isEmpty());
  }

  private static void outageAndStuckLoopAreToldApart(ExploredNode node) {
    node.model.mustReach(
        "the runtime is down and the kubelet is live",
        state -> !state.get(node.health).isRuntimeUp() && state.get(node.health).isLive());
    node.model.mustReach(
        "a loop that stands still is reported", state -> !state.get(node.health).isLive());
  }

  private static void needsAReference(ExploredNode node) {
    Register<Boolean> started =
        node.kubelet.add(node.model.register("event references", false)).proxy();
    node.seams.replaceVoid(
        ContainerRuntime::startContainer,
        (runtime, container) -> {
          started.set(true);
          runtime.startContainer(container);
        });
    node.seams.replaceVoid(
        EventRecorder::record,
        (recorder, event) -> {
          if (event.reason() != PodEvent.Reason.UNHEALTHY || started.get()) {
            recorder.record(event);
          }
        });
    node.narrate(
        "event references",
        step ->
            Boolean.FALSE.equals(step.event().reply())
                ? "finds no reference for the container, and drops the Unhealthy event"
                : "");
  }
}
