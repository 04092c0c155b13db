package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.NODE_REBOOT;
import static dev.podrace.spec.fault.Disturbance.REMOVAL_FAULT;

import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.SyncPod;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.PortException;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Substitute;
import java.util.List;
import java.util.function.Predicate;

/** Races over whether a pod has been initialised. */
final class InitRaces {
  private static final Container SECOND = Container.of("migrate", "example/migrate");

  private InitRaces() {}

  static List<Race> all() {
    return List.of(
        appStartsBeforeInitAfterReboot(), staleInitRecordSkipsInit(), sidecarStartupResultLost());
  }

  static Race appStartsBeforeInitAfterReboot() {
    Races.Entry entry =
        new Races.Entry(
            "app-starts-before-init-after-reboot",
            "After a reboot, the app starts beside its init container",
            List.of(120247, 120281, 120269),
            "A reboot leaves all containers exited. The worker makes a new sandbox and starts"
                + " the init container. The next sync sees the app's exited container from the old"
                + " sandbox, concludes that initialisation is over, and starts the app.",
            "Only an app container in the current sandbox proves initialisation.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs. Its init container has succeeded.")
            .pod(Pods.web(PodSpec.of(Pods.APP).withInitContainers(Pods.INIT)))
            .fromRunningPods()
            .allow(1, NODE_REBOOT)
            .goals(Goals::podRunsAgain);
    Substitute bug =
        node -> skipsInitIf(node, runtime -> !runtime.instancesOf(Pods.APP.name()).isEmpty());
    return Races.onNode(entry, ContainerRules.INIT_BEFORE_APP, shipped, bug);
  }

  static Race staleInitRecordSkipsInit() {
    Races.Entry entry =
        new Races.Entry(
            "stale-init-record-skips-init",
            "An init container's success from before a reboot counts after it",
            List.of(137710, 137730),
            "After a reboot the worker purges the old init containers. Removing the second one"
                + " fails, and the error is ignored. A later sync looks for the last init container's"
                + " record, finds the old success, and starts the app, which the second init container"
                + " has never run ahead of in this sandbox.",
            "Only the current sandbox's records count, so nothing depends on a purge.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs. Its two init containers have succeeded.")
            .coarse()
            .pod(Pods.web(PodSpec.of(Pods.APP).withInitContainers(Pods.INIT, SECOND)))
            .fromRunningPods()
            .allow(1, NODE_REBOOT)
            .allow(1, REMOVAL_FAULT)
            .allow(1, CRASH)
            .goals(Goals::podRunsAgain);
    return Races.onNode(entry, ContainerRules.INIT_BEFORE_APP, shipped, InitRaces::trustsThePurge);
  }

  static Race sidecarStartupResultLost() {
    Races.Entry entry =
        new Races.Entry(
            "sidecar-startup-result-lost",
            "After a kubelet restart, a crashed app behind a sidecar is never restarted",
            List.of(137146),
            "A sidecar has passed its startup probe. The kubelet restarts: it has no result,"
                + " and does not probe a started container again. Then the app crashes. With no app"
                + " running and no result for the sidecar, the pod counts as uninitialised for good.",
            "The sync reads started from the status, which a restarted kubelet takes over from"
                + " the API. An app container in the sandbox, even a dead one, proves initialisation"
                + " too.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs. Its sidecar has passed its startup probe.")
            .pod(
                Pods.web(
                    PodSpec.of(Pods.APP)
                        .withInitContainers(Pods.PROXY.withProbe(ProbeType.STARTUP, Pods.AT_ONCE))))
            .coarse()
            .fromRunningPods()
            .allow(1, KUBELET_RESTART)
            .allow(1, CRASH)
            .goals(
                Goals.shows(
                    "a restarted app",
                    status ->
                        status.containerStatuses().stream()
                            .anyMatch(app -> app.restartCount() > 0)));
    return Races.onNode(
        entry, ProgressRules.WANTED_POD_RUNS, shipped, InitRaces::needsTheProbersResult);
  }

  private static void skipsInitIf(ExploredNode node, Predicate<RuntimeStatus> looksInitialized) {
    node.seams.replaceStage(
        SyncPod.Plan.class,
        (plan, kubelet) -> {
          Pod pod = plan.pod();
          if (!plan.runtime().hasUsableSandbox() || !looksInitialized.test(plan.runtime())) {
            return plan.run(kubelet);
          }
          Pod pastInit =
              Pod.of(
                  pod.uid(),
                  pod.manifest().withSpec(pod.spec().withInitContainers()),
                  pod.source());
          return new SyncPod.Plan(pastInit, plan.runtime()).run(kubelet);
        });
  }

  private static void trustsThePurge(ExploredNode node) {
    node.seams.replace(
        ContainerRuntime::runPodSandbox,
        (runtime, pod, attempt) -> {
          for (ContainerInfo old :
              Lists.without(
                  runtime.listContainers(), each -> each.name().equals(Pods.APP.name()))) {
            try {
              runtime.removeContainer(old.id());
            } catch (PortException e) {
              // Ignored, which is the bug.
            }
          }
          return runtime.runPodSandbox(pod, attempt);
        });
    skipsInitIf(
        node,
        runtime ->
            runtime.possiblyRunning().isEmpty()
                && runtime.instancesOf(SECOND.name()).stream()
                    .anyMatch(each -> each.is(ContainerInfo.State.EXITED) && each.exitCode() == 0));
  }

  private static void needsTheProbersResult(ExploredNode node) {
    String name = "startup results";
    Register<Boolean> passed = node.memory(name, false);
    node.seams.replace(
        StatusStore::setContainerStartup,
        (statuses, container, started) -> {
          passed.set(true);
          return statuses.setContainerStartup(container, started);
        });
    node.seams.replaceStage(
        SyncPod.Plan.class,
        (plan, kubelet) -> {
          List<String> running =
              plan.runtime().possiblyRunning().stream().map(ContainerInfo::name).toList();
          return running.equals(List.of(Pods.PROXY.name())) && !passed.get()
              ? Stage.done()
              : plan.run(kubelet);
        });
    node.narrate(
        name,
        step ->
            Boolean.FALSE.equals(step.event().reply())
                ? "finds no startup result for the sidecar, and waits for one"
                : "");
  }
}
