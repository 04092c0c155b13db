package dev.podrace.spec.race;

import dev.podrace.explorer.Register;
import dev.podrace.model.loop.SyncPod;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.NeedRules;
import dev.podrace.spec.rule.ProbeRules;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Substitute;
import java.time.Duration;
import java.util.List;

/** Bugs in which the kubelet acts, or waits, with no need. */
final class NeedlessRaces {
  private static final Container LOGS = Container.of("logs", "example/logs").asSidecar();

  private NeedlessRaces() {}

  static List<Race> all() {
    return List.of(
        sandboxForFinishedPod(),
        initRerunsAfterCollection(),
        stopWaitsForUnstartedSidecar(),
        failuresOutliveContainer());
  }

  private static Race sandboxForFinishedPod() {
    Races.Entry entry =
        new Races.Entry(
            "sandbox-for-finished-pod",
            "A job that has succeeded gets a new sandbox",
            List.of(92614),
            "A job with the policy OnFailure succeeds, and its sandbox stops. The next sync finds no running sandbox and makes one, although no container is left to start in it.",
            "A sync first asks whether every app container is done, and then plans nothing.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, with the restart policy OnFailure.")
            .coarse()
            .pod(Pods.web(PodSpec.of(Pods.APP).withRestartPolicy(RestartPolicy.ON_FAILURE)))
            .fromRunningPods()
            .allow(1, Disturbance.CLEAN_EXIT)
            .allow(1, Disturbance.SANDBOX_LOSS)
            .goals(
                Goals.shows(
                    "a job that has succeeded", status -> status.phase() == PodPhase.SUCCEEDED));
    Substitute bug =
        node ->
            node.seams.replaceStage(
                SyncPod.Plan.class,
                (plan, kubelet) -> {
                  if (!plan.runtime().hasUsableSandbox()
                      && !plan.runtime().isEmpty()
                      && plan.runtime().possiblyRunning().isEmpty()) {
                    kubelet.ports().runtime().runPodSandbox(plan.pod(), 1);
                  }
                  return plan.run(kubelet);
                });
    return Races.onNode(entry, NeedRules.SANDBOX_IS_NEEDED, shipped, bug);
  }

  private static Race initRerunsAfterCollection() {
    Races.Entry entry =
        new Races.Entry(
            "init-reruns-after-collection",
            "An init container runs again beside the app",
            List.of(96572),
            "The record of an init container that has succeeded is collected. The next sync finds no trace of it, concludes that it has never run, and starts it beside the app.",
            "Any later container in the sandbox proves that the init containers ahead of it have succeeded.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs. Its init container has succeeded.")
            .coarse()
            .pod(Pods.web(PodSpec.of(Pods.APP).withInitContainers(Pods.INIT)))
            .fromRunningPods()
            .allow(1, Disturbance.DEAD_CONTAINER_REMOVAL)
            .goals(
                Goals.sees(
                    "a sync follows the collection",
                    Calls.to(StatusStore::setPodStatus),
                    (node, before) -> !before.get(node.removed).containers().isEmpty()));
    Substitute bug =
        node ->
            node.seams.replaceStage(
                SyncPod.Plan.class,
                (plan, kubelet) -> {
                  if (plan.runtime().instancesOf(Pods.INIT.name()).isEmpty()
                      && !plan.runtime().possiblyRunning().isEmpty()) {
                    ContainerRuntime runtime = kubelet.ports().runtime();
                    runtime.startContainer(
                        runtime.createContainer(plan.runtime().sandboxIds().get(0), Pods.INIT, 1));
                  }
                  return plan.run(kubelet);
                });
    return Races.onNode(entry, ContainerRules.INIT_RUNS_ALONE, shipped, bug);
  }

  private static Race stopWaitsForUnstartedSidecar() {
    Races.Entry entry =
        new Races.Entry(
            "stop-waits-for-unstarted-sidecar",
            "A sidecar's stop waits for one that never started",
            List.of(125935),
            "A pod is deleted while its first sidecar runs and its second has not started. Sidecars stop last first, so the first waits for the second to exit. That never happens, and the pod stays for its whole grace period.",
            "Only containers that run have a turn.");
    NodeScenario shipped =
        new NodeScenario("The pod web, with two sidecars, has just been bound to the node.")
            .coarse()
            .pod(Pods.web(PodSpec.of(Pods.APP).withInitContainers(Pods.PROXY, LOGS)))
            .allow(1, Disturbance.DELETION)
            .goals(Goals::podIsCleanedUp);
    Substitute bug =
        node ->
            node.seams.replace(
                ContainerRuntime::beginStopContainer,
                (runtime, container, grace) ->
                    (grace.compareTo(Duration.ofSeconds(2)) <= 0
                            || runtime.listContainers(container.pod()).stream()
                                .anyMatch(each -> each.name().equals(LOGS.name())))
                        && runtime.beginStopContainer(container, grace));
    return Races.onNode(entry, ProgressRules.DELETED_POD_GOES, shipped, bug);
  }

  private static Race failuresOutliveContainer() {
    Races.Entry entry =
        new Races.Entry(
            "failures-outlive-container",
            "A restarted container is killed at its first failed probe",
            List.of(53530, 46371),
            "A container fails its liveness probe as often as its threshold, and is replaced. The count of failures is kept, so one failure of the new container is enough to kill it too.",
            "A count belongs to one instance of a container.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs. Two failed liveness probes in a row have it restarted.")
            .coarse()
            .pod(
                Pods.web(
                    PodSpec.of(
                        Pods.APP.withProbe(
                            ProbeType.LIVENESS, Probe.DEFAULT.withFailureThreshold(2)))))
            .fromRunningPods()
            .allow(2, Disturbance.PROBE_FAILURE)
            .goals(
                Goals.shows(
                    "a second restart",
                    status ->
                        status.containerStatuses().stream()
                            .anyMatch(app -> app.restartCount() == 2)));
    return Races.onNode(
        entry, ProbeRules.THRESHOLDS_ARE_KEPT, shipped, NeedlessRaces::keepsTheCount);
  }

  private static void keepsTheCount(ExploredNode node) {
    Register<Boolean> reached = node.memory("failures in a row", false);
    node.seams.replace(
        ProbeResults::contradict,
        (results, probe, instance, threshold) -> {
          boolean overturned = results.contradict(probe, instance, reached.get() ? 1 : threshold);
          reached.compareAndSet(false, overturned);
          return overturned;
        });
  }
}
