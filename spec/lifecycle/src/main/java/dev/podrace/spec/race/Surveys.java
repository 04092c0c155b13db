package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.CLEAN_EXIT;
import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FAILED_CALL;
import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;
import static dev.podrace.spec.fault.Disturbance.IGNORED_STOP;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_WRITE;
import static dev.podrace.spec.fault.Disturbance.NAMESAKE;
import static dev.podrace.spec.fault.Disturbance.PROBE_FAILURE;
import static dev.podrace.spec.race.Pods.APP;
import static dev.podrace.spec.race.Pods.INIT;
import static dev.podrace.spec.race.Pods.PROXY;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ReportingRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/**
 * Scenarios with no bug put back. Between them and the races, every rule has something to judge.
 */
final class Surveys {
  private static final String CREATED = "The pod web has just been bound to the node.";

  private Surveys() {}

  static List<Survey> all() {
    return List.of(
        allFour(),
        probes(),
        crashLoop(),
        sidecars(),
        admission(),
        staticPodEdit(),
        namesake(),
        hooks(),
        imagePull(),
        deadline(),
        gateAndFinalizer());
  }

  static Survey allFour() {
    NodeScenario scenario =
        new NodeScenario(CREATED)
            .pod(Pods.web())
            .allow(1, DELETION)
            .allow(1, FAILED_CALL)
            .allow(1, KUBELET_RESTART)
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

  private static Survey probes() {
    Container probed = APP;
    for (ProbeType type : ProbeType.values()) {
      probed = probed.withProbe(type, Probe.DEFAULT.withFailureThreshold(2));
    }
    NodeScenario scenario =
        new NodeScenario(CREATED)
            .pod(Pods.web(PodSpec.of(probed)))
            .allow(1, PROBE_FAILURE, KUBELET_RESTART)
            .goals(Goals::podBecomesReady)
            .goals(
                node ->
                    shows(
                        node,
                        "a container that a probe had restarted",
                        app -> app.restartCount() > 0));
    return new Survey("probes", "Startup, readiness and liveness probes, at full grain", scenario);
  }

  private static Survey crashLoop() {
    ContainerState backingOff = new ContainerState.Waiting("CrashLoopBackOff");
    NodeScenario scenario =
        coarse("The pod web runs, with the restart policy OnFailure.")
            .pod(
                Pods.web(
                    PodSpec.of(APP.withProbe(ProbeType.READINESS, Probe.DEFAULT))
                        .withRestartPolicy(RestartPolicy.ON_FAILURE)))
            .fromRunningPods()
            .without(Grain.NO_BACK_OFF_RESET)
            .allow(2, CRASH)
            .allow(1, CLEAN_EXIT)
            .goals(node -> shows(node, "CrashLoopBackOff", app -> app.state().equals(backingOff)))
            .goals(
                node ->
                    shows(
                        node,
                        "a success at the third try",
                        app -> app.hasSucceeded() && app.restartCount() == 2));
    return new Survey("crash-loop", "A probed job that crashes, backs off and succeeds", scenario);
  }

  private static Survey sidecars() {
    PodSpec spec =
        PodSpec.of(APP)
            .withInitContainers(INIT, PROXY.withProbe(ProbeType.STARTUP, Probe.DEFAULT))
            .withRestartPolicy(RestartPolicy.NEVER)
            .withVolumes("data");
    NodeScenario scenario =
        coarse(CREATED)
            .pod(Pods.web(spec))
            .allow(1, DELETION, CLEAN_EXIT, CRASH)
            .allow(1, IGNORED_STOP)
            .goals(Goals::podBecomesReady)
            .goals(Goals::podIsCleanedUp)
            .goals(
                node ->
                    node.model.mustSee(
                        "the grace period runs out",
                        Calls.to(PodWorkers::expireGracePeriod),
                        (event, before) -> Boolean.TRUE.equals(event.reply())));
    return new Survey(
        "sidecars", "A volume, an init container and a sidecar around a job", scenario);
  }

  private static Survey admission() {
    PodSpec large = PodSpec.of(APP.withRequests(new Resources(600, 0)));
    NodeScenario scenario =
        coarse("The pods web and rival have just been bound to a node with room for one.")
            .pod(Pods.web(large))
            .pod(PodManifest.of("rival", large))
            .capacity(new Resources(1_000, 0))
            .allow(1, KUBELET_RESTART, FORCE_DELETION)
            .goals(Goals::podBecomesReady)
            .goals(node -> records(node, PodEvent.Reason.OUT_OF_CPU));
    return new Survey("admission", "Two pods on a node with room for one", scenario);
  }

  private static Survey staticPodEdit() {
    NodeScenario scenario =
        coarse("The static pod web runs.")
            .staticPod(Pods.web())
            .staticPod(Pods.web().withLabel("revision", "2"))
            .fromRunningPods()
            .allow(1, MANIFEST_WRITE)
            .goals(Surveys::bothHaveAWorker);
    return new Survey("static-pod-edit", "A static pod's new version waits for the old", scenario);
  }

  private static Survey namesake() {
    NodeScenario scenario =
        coarse("The pod web runs.")
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, NAMESAKE)
            .goals(Surveys::bothHaveAWorker);
    return new Survey(
        "namesake", "A pod is force-deleted and created again under its name", scenario);
  }

  private static Survey hooks() {
    Container hooked = PROXY.withHook(HookType.POST_START);
    NodeScenario scenario =
        coarse(CREATED)
            .pod(Pods.web(PodSpec.of(APP.withHook(HookType.PRE_STOP)).withInitContainers(hooked)))
            .allow(1, DELETION)
            .allow(1, Disturbance.HOOK_FAILURE, Disturbance.HOOK_OVERRUN)
            .goals(Goals::podBecomesReady)
            .goals(node -> records(node, PodEvent.Reason.FAILED_POST_START_HOOK))
            .goals(node -> records(node, PodEvent.Reason.FAILED_PRE_STOP_HOOK));
    return new Survey("hooks", "postStart and preStop hooks that fail or overrun", scenario);
  }

  private static Survey imagePull() {
    ContainerState backingOff = new ContainerState.Waiting("ImagePullBackOff");
    NodeScenario scenario =
        coarse(CREATED)
            .pod(Pods.web())
            .allow(1, Disturbance.ABSENT_IMAGE)
            .allow(1, FAILED_CALL, DELETION)
            .goals(Goals::podBecomesReady)
            .goals(node -> shows(node, "ImagePullBackOff", app -> app.state().equals(backingOff)));
    return new Survey(
        "image-pull", "An image that has to be pulled, and a pull that fails", scenario);
  }

  private static Survey deadline() {
    NodeScenario scenario =
        coarse(CREATED)
            .pod(
                Pods.web(
                    PodSpec.of(APP)
                        .withRestartPolicy(RestartPolicy.ON_FAILURE)
                        .withActiveDeadline(Duration.ofMinutes(1))))
            .allow(1, CLEAN_EXIT, DELETION, KUBELET_RESTART)
            .goals(Goals::podBecomesReady)
            .goals(node -> records(node, PodEvent.Reason.DEADLINE_EXCEEDED));
    return new Survey("active-deadline", "A job against its active deadline", scenario);
  }

  private static Survey gateAndFinalizer() {
    NodeScenario scenario =
        coarse("The pod web runs. It has a readiness gate and a finalizer.")
            .pod(
                Pods.web(PodSpec.of(APP).withReadinessGates("example/gate"))
                    .withFinalizers(List.of("example/hold")))
            .fromRunningPods()
            .without(Grain.ATOMIC_STATUS_WRITE)
            .allow(2, Disturbance.GATE_CHANGE, DELETION, Disturbance.FINALIZER_REMOVAL)
            .goals(Goals::podBecomesReady)
            .goals(Goals::podIsCleanedUp);
    return new Survey(
        "gate-and-finalizer",
        "Other writers of the pod: a readiness gate and a finalizer",
        scenario);
  }

  private static void records(ExploredNode node, PodEvent.Reason reason) {
    node.model.mustSee(
        "the event " + reason.apiName(),
        ReportingRules.events(node, reason),
        (event, before) -> true);
  }

  private static NodeScenario coarse(String setting) {
    return new NodeScenario(setting).coarse();
  }

  private static void shows(ExploredNode node, String what, Predicate<ContainerStatus> app) {
    node.model.mustReach(
        "the API shows " + what,
        state ->
            state.get(node.api).list().stream()
                .flatMap(pod -> pod.status().containerStatuses().stream())
                .anyMatch(app));
  }

  private static void bothHaveAWorker(ExploredNode node) {
    node.model.mustReach(
        "the new pod has a worker while the old one could still run",
        state ->
            state.get(node.workers).values().stream()
                    .filter(PodWorker::couldHaveRunningContainers)
                    .count()
                == 2);
  }

  private static void allFourAtOnce(ExploredNode node) {
    node.model.mustSee(
        "a status is written for a deleted pod whose unfinished set-up a relist has seen",
        Calls.to(ApiServer::patchStatus),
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
