package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.API_OUTAGE;
import static dev.podrace.spec.fault.Disturbance.CLEAN_EXIT;
import static dev.podrace.spec.fault.Disturbance.CONTAINER_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.DEADLINE_UPDATE;
import static dev.podrace.spec.fault.Disturbance.DEAD_CONTAINER_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FAILED_CALL;
import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;
import static dev.podrace.spec.fault.Disturbance.IMAGE_UPDATE;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_EDIT;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_WRITE;
import static dev.podrace.spec.fault.Disturbance.MIRROR_DELETION;
import static dev.podrace.spec.fault.Disturbance.NODE_REBOOT;
import static dev.podrace.spec.fault.Disturbance.POD_CREATION;
import static dev.podrace.spec.fault.Disturbance.POD_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.PROBE_FAILURE;
import static dev.podrace.spec.fault.Disturbance.READINESS_RECOVERY;
import static dev.podrace.spec.fault.Disturbance.SANDBOX_LOSS;
import static dev.podrace.spec.fault.Disturbance.VOLUME_FAULT;
import static dev.podrace.spec.fault.Disturbance.WATCH_LAG;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.Order;
import dev.podrace.spec.scenario.Ordered;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Grain;
import java.util.List;

/**
 * Scenarios that aim at no bug: each is another mix of faults, for the mistakes that nobody
 * foresaw.
 */
final class BroadSurveys {
  private static final String CREATED = "The pod web has just been bound to the node.";

  private BroadSurveys() {}

  static List<Survey> all() {
    return List.of(
        crashLoop(),
        failedCalls(),
        restarts(),
        laggingWatch(),
        removals(),
        removalsFromAJob(),
        removalsFromANewJob(),
        reboot(),
        staticPodFaults(),
        staticPodUpgrade(),
        staticPodGrows(),
        sharedVolume(),
        probeFaults(),
        flappingProbe(),
        hookFaults(),
        specUpdates(),
        fullNode());
  }

  private static Survey crashLoop() {
    NodeScenario scenario =
        new NodeScenario("The pod web runs.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP, Grain.PROMPT_STATUS)
            .pod(Pods.web())
            .fromRunningPods()
            .allow(8, CRASH)
            .goals(
                Goals.shows(
                    "eight restarts",
                    status ->
                        status.containerStatuses().stream()
                            .anyMatch(app -> app.restartCount() == 8)));
    return new Survey(
        "long-crash-loop",
        "A container crashes until its back-off has stopped growing",
        new Ordered(scenario, Order.FIXED));
  }

  private static Survey failedCalls() {
    NodeScenario scenario =
        new NodeScenario(CREATED)
            .coarse()
            .pod(Pods.web(Pods.JOB.withInitContainers(Pods.INIT).withVolumes("data")))
            .allow(2, FAILED_CALL, CLEAN_EXIT, CRASH, DELETION, FORCE_DELETION)
            .goals(Goals::podIsCleanedUp);
    return new Survey(
        "failed-calls",
        "A job with an init container and a volume, whose calls fail with or without effect",
        scenario);
  }

  private static Survey restarts() {
    NodeScenario scenario =
        new NodeScenario(CREATED)
            .coarse()
            .pod(
                Pods.web(
                    PodSpec.of(Pods.APP)
                        .withRestartPolicy(RestartPolicy.ON_FAILURE)
                        .withVolumes("data")))
            .allow(2, KUBELET_RESTART)
            .allow(1, CLEAN_EXIT, CRASH, SANDBOX_LOSS, DELETION, FORCE_DELETION, API_OUTAGE)
            .goals(Goals::podRunsAgain)
            .goals(Goals::podIsCleanedUp);
    return new Survey("restarts", "Two kubelet restarts, at any step of a job's life", scenario);
  }

  private static Survey laggingWatch() {
    NodeScenario scenario =
        new NodeScenario("The pod web runs, with the restart policy Never.")
            .coarse()
            .pod(Pods.web(Pods.JOB))
            .fromRunningPods()
            .allow(1, WATCH_LAG, API_OUTAGE)
            .allow(2, DELETION, FORCE_DELETION, CLEAN_EXIT, KUBELET_RESTART)
            .goals(Goals::podIsCleanedUp);
    return new Survey(
        "lagging-watch",
        "A job ends or is deleted while the watch lags or the API is away",
        scenario);
  }

  private static Survey removals() {
    NodeScenario scenario =
        new NodeScenario(CREATED)
            .coarse()
            .pod(Pods.web(PodSpec.of(Pods.APP).withInitContainers(Pods.INIT)))
            .allow(1, CONTAINER_REMOVAL, DEAD_CONTAINER_REMOVAL, POD_REMOVAL)
            .allow(1, CRASH, KUBELET_RESTART, DELETION)
            .goals(Goals::podRunsAgain);
    return new Survey(
        "removals", "Containers and sandboxes are removed behind the kubelet's back", scenario);
  }

  private static Survey removalsFromAJob() {
    PodSpec twoTasks =
        PodSpec.of(Pods.APP, Container.of("helper", "example/helper"))
            .withRestartPolicy(RestartPolicy.NEVER);
    NodeScenario scenario =
        new NodeScenario("The pod web runs two containers, with the restart policy Never.")
            .coarse()
            .pod(Pods.web(twoTasks))
            .fromRunningPods()
            .allow(2, CLEAN_EXIT, CRASH)
            .allow(1, CONTAINER_REMOVAL, POD_REMOVAL, SANDBOX_LOSS)
            .goals(
                Goals.shows(
                    "a job that has succeeded", status -> status.phase() == PodPhase.SUCCEEDED));
    return new Survey(
        "job-removals",
        "The records of a job's two containers are removed, or its sandbox dies",
        scenario);
  }

  private static Survey removalsFromANewJob() {
    NodeScenario scenario =
        new NodeScenario(CREATED)
            .coarse()
            .pod(Pods.web(Pods.JOB.withInitContainers(Pods.INIT)))
            .allow(1, CONTAINER_REMOVAL, DEAD_CONTAINER_REMOVAL, POD_REMOVAL)
            .allow(1, KUBELET_RESTART, FAILED_CALL, CLEAN_EXIT)
            .goals(Goals.shows("a failed job", status -> status.phase() == PodPhase.FAILED));
    return new Survey(
        "new-job-removals",
        "A job's containers are removed as it starts, across a restart or a failed call",
        scenario);
  }

  private static Survey reboot() {
    NodeScenario scenario =
        new NodeScenario("The pod web runs, with a sidecar and a volume.")
            .coarse()
            .pod(Pods.web(PodSpec.of(Pods.APP).withInitContainers(Pods.PROXY).withVolumes("data")))
            .withVolumeDriver()
            .fromRunningPods()
            .allow(1, NODE_REBOOT)
            .allow(1, DELETION, FAILED_CALL, VOLUME_FAULT)
            .goals(Goals::podRunsAgain)
            .goals(Goals::podIsCleanedUp);
    return new Survey(
        "reboot", "A reboot, and a deletion or a failed call before or after it", scenario);
  }

  private static Survey staticPodFaults() {
    NodeScenario scenario =
        new NodeScenario("The static pod web runs, with the restart policy Never.")
            .coarse()
            .staticPod(Pods.web(Pods.JOB.onHostNetwork()))
            .fromRunningPods()
            .allow(
                3,
                MANIFEST_REMOVAL,
                MANIFEST_WRITE,
                MIRROR_DELETION,
                CLEAN_EXIT,
                KUBELET_RESTART,
                FAILED_CALL,
                WATCH_LAG)
            .goals(Goals::podRunsAgain);
    return new Survey(
        "static-pod-faults", "A static pod and its mirror pod come and go among faults", scenario);
  }

  private static Survey staticPodUpgrade() {
    NodeScenario scenario =
        new NodeScenario("The static pod web runs.")
            .with(Grain.ATOMIC_RELIST, Grain.ATOMIC_SYNC_LOOP, Grain.PROMPT_STATUS)
            .staticPod(Pods.revision(1))
            .staticPod(Pods.revision(2))
            .fromRunningPods()
            .allow(1, MANIFEST_EDIT)
            .allow(1, KUBELET_RESTART)
            .allow(1, FAILED_CALL)
            .goals(Goals::lastPodRuns);
    return new Survey(
        "static-pod-upgrade",
        "A static pod is edited across a restart and a failed call",
        scenario);
  }

  private static Survey staticPodGrows() {
    PodSpec large = Pods.large().onHostNetwork();
    NodeScenario scenario =
        new NodeScenario("The static pod web runs beside the pod db, which takes most of the node.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP, Grain.PROMPT_STATUS)
            .pod(PodManifest.of("db", large))
            .staticPod(Pods.revision(1))
            .staticPod(Pods.revision(2).withSpec(large))
            .capacity(Pods.ONE_CORE)
            .fromRunningPods()
            .allow(1, MANIFEST_EDIT)
            .allow(1, KUBELET_RESTART)
            .goals(Goals.shows("a preempted pod", status -> status.reason().equals("Preempting")))
            .goals(Goals::lastPodRuns);
    return new Survey(
        "static-pod-grows", "A static pod asks for more than is left, across a restart", scenario);
  }

  private static Survey sharedVolume() {
    PodSpec spec = PodSpec.of(Pods.APP).onHostNetwork().withVolumes("data");
    NodeScenario scenario =
        new NodeScenario("The pods web and db run, and share a volume.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP)
            .pod(Pods.web(spec))
            .pod(PodManifest.of("db", spec))
            .withVolumeDriver()
            .fromRunningPods()
            .allow(1, FORCE_DELETION)
            .allow(1, KUBELET_RESTART, VOLUME_FAULT)
            .goals(
                Goals.sees(
                    "one pod gives the volume up",
                    Calls.to(PodWorkers::forget),
                    (node, before) -> true));
    return new Survey("shared-volume", "One of two pods that share a volume goes", scenario);
  }

  private static Survey probeFaults() {
    Container probed =
        Pods.APP
            .withProbe(ProbeType.READINESS, Pods.AT_ONCE)
            .withProbe(ProbeType.LIVENESS, Pods.AT_ONCE);
    NodeScenario scenario =
        new NodeScenario("The pod web runs, and passes its readiness and liveness probes.")
            .with(Grain.ATOMIC_RELIST, Grain.ATOMIC_STATUS_WRITE, Grain.ATOMIC_SYNC_LOOP)
            .pod(Pods.web(PodSpec.of(probed)))
            .fromRunningPods()
            .allow(
                2, PROBE_FAILURE, CRASH, FAILED_CALL, KUBELET_RESTART, READINESS_RECOVERY, DELETION)
            .goals(
                Goals.shows(
                    "a restarted app",
                    status ->
                        status.containerStatuses().stream()
                            .anyMatch(app -> app.restartCount() > 0)));
    return new Survey(
        "probe-faults",
        "Probes that fail, cannot be run, or answer for a container that has been replaced",
        scenario);
  }

  private static Survey flappingProbe() {
    Container probed =
        Pods.APP.withProbe(ProbeType.READINESS, Probe.DEFAULT.withFailureThreshold(2));
    NodeScenario scenario =
        new NodeScenario("The pod web runs. Two failed probes in a row make it unready.")
            .with(Grain.ATOMIC_RELIST, Grain.ATOMIC_STATUS_WRITE)
            .pod(Pods.web(PodSpec.of(probed)))
            .fromRunningPods()
            .allow(3, PROBE_FAILURE, READINESS_RECOVERY)
            .goals(Goals.shows("an unready pod", status -> !status.isReady()));
    return new Survey("flapping-probe", "A probe fails, passes and fails again", scenario);
  }

  private static Survey hookFaults() {
    Container hooked = Pods.APP.withHook(HookType.POST_START).withHook(HookType.PRE_STOP);
    NodeScenario scenario =
        new NodeScenario(CREATED)
            .coarse()
            .pod(Pods.web(PodSpec.of(hooked)))
            .allow(2, FAILED_CALL, KUBELET_RESTART, Disturbance.HOOK_FAILURE, DELETION)
            .goals(Goals::podBecomesReady)
            .goals(Goals::podIsCleanedUp);
    return new Survey(
        "hook-faults",
        "Hooks that fail, cannot be run, or are cut off by a restart or a deletion",
        scenario);
  }

  private static Survey specUpdates() {
    NodeScenario scenario =
        new NodeScenario(CREATED)
            .coarse()
            .pod(Pods.web())
            .allow(1, IMAGE_UPDATE, DEADLINE_UPDATE)
            .allow(1, KUBELET_RESTART, FAILED_CALL, CRASH)
            .goals(Goals::podRunsAgain)
            .goals(Goals.shows("a failed pod", status -> status.phase() == PodPhase.FAILED));
    return new Survey("spec-updates", "A pod gets a new image or a deadline", scenario);
  }

  private static Survey fullNode() {
    PodSpec large =
        PodSpec.of(Pods.APP.withRequests(new Resources(0, 600 << 20)))
            .onHostNetwork()
            .withRestartPolicy(RestartPolicy.NEVER);
    NodeScenario scenario =
        new NodeScenario("The job web runs on a node with memory for one pod.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP)
            .pod(Pods.web(large))
            .laterPod(PodManifest.of("next", large))
            .capacity(new Resources(0, 1 << 30))
            .fromRunningPods()
            .allow(1, POD_CREATION)
            .allow(1, CLEAN_EXIT, SANDBOX_LOSS)
            .allow(1, KUBELET_RESTART)
            .goals(Goals::lastPodRuns);
    return new Survey(
        "full-node", "A job ends and another arrives on a full node, across a restart", scenario);
  }
}
