package dev.podrace.spec.race;

import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ApiServer;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.release.Kubelet134;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.release.Trait;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.HookRules;
import dev.podrace.spec.rule.ProbeRules;
import dev.podrace.spec.rule.StatusRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Races that kubelet 1.34 still has. Their substitutes are part of its {@link Profile}. */
final class Kubelet134Races {

  private Kubelet134Races() {}

  static Race readyFlipsOnRestart() {
    Races.Entry entry =
        new Races.Entry(
            "ready-flips-on-restart",
            "A kubelet restart takes healthy pods out of service",
            List.of(100277, 78733, 134746),
            "Probe results are in the kubelet's memory. After a restart each new readiness worker publishes its initial value, a failure, before it has probed. A pod that was ready all along leaves its endpoints until the next probe passes.",
            "A verdict is part of the status, which the restarted kubelet takes over from the API. Nothing is published before a probe has run.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, and passes its readiness probe.")
            .pod(Pods.web(PodSpec.of(Pods.APP.withProbe(ProbeType.READINESS, Pods.AT_ONCE))))
            .fromRunningPods()
            .allow(1, Disturbance.KUBELET_RESTART)
            .allow(1, Disturbance.PROBE_FAILURE)
            .goals(node -> restartsWhile(node, "a pod is ready", PodStatus::isReady))
            .goals(
                node ->
                    node.model.mustReach(
                        "a failed probe makes the pod unready",
                        state ->
                            state.get(node.api).list().stream()
                                .noneMatch(pod -> pod.status().isReady())));
    return Races.onNode(
        entry, ProbeRules.UNREADY_HAS_A_CAUSE, shipped, Kubelet134::publishesInitialReadiness);
  }

  static Race readyBeforeProbeWorkers() {
    Races.Entry entry =
        new Races.Entry(
            "ready-before-probe-workers",
            "A kubelet restart passes a container's probes for it",
            List.of(142305, 89727, 135795),
            "A container is still starting up when the kubelet restarts. The first sync computes the status before it creates the probe workers, and takes a container with no worker for one with no probe. The pod is announced as started and ready, and gets traffic.",
            "The pod's spec says whether a container has a probe. No table of workers is asked.");
    NodeScenario shipped =
        new NodeScenario("The pod web, which has a startup probe, has just been bound to the node.")
            .pod(Pods.web(PodSpec.of(Pods.APP.withProbe(ProbeType.STARTUP, Pods.AT_ONCE))))
            .allow(1, Disturbance.KUBELET_RESTART)
            .goals(Goals::podBecomesReady)
            .goals(
                node ->
                    restartsWhile(
                        node,
                        "a container has not started",
                        status ->
                            status.containerStatuses().stream()
                                .anyMatch(app -> app.isRunning() && !app.started())));
    return Races.onNode(
        entry, ProbeRules.VERDICTS_ARE_EARNED, shipped, Kubelet134::takesNoProbeWorkerForNoProbe);
  }

  static Race shorterGraceIgnored() {
    Races.Entry entry =
        new Races.Entry(
            "shorter-grace-ignored",
            "A second deletion cannot hurry a container that is stopping",
            List.of(113606, 83916, 113717),
            "A pod is deleted with a long grace period, and its worker waits inside the runtime's stop call. A second deletion shortens the period. The kubelet notes that, but nothing interrupts the call, so the container gets all of the first period.",
            "A stop is begun and not waited for. The worker is free to act on the second deletion, and stops the container again with the shorter period.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs. Its grace period is an hour.")
            .pod(Pods.web(PodSpec.of(Pods.APP).withTerminationGracePeriod(Duration.ofHours(1))))
            .fromRunningPods()
            .allow(1, Disturbance.DELETION)
            .allow(1, Disturbance.IGNORED_STOP)
            .allow(1, Disturbance.HURRIED_DELETION, Disturbance.FORCE_DELETION)
            .with(
                Bound.of(
                    "once a shorter grace period has been asked for, the hour does not run out",
                    Kubelet134Races::firstDeadlineIsFarOff))
            .goals(Goals::podIsCleanedUp)
            .goals(
                node ->
                    node.model.mustSee(
                        "the grace period is shortened while the container is stopping",
                        Calls.to(ApiServer::deletePod),
                        (event, before) ->
                            before.get(node.engine).containers().stream()
                                .anyMatch(each -> each.stopping().isPresent())));
    return Races.onNode(
        entry, ContainerRules.SHORTEST_GRACE_COUNTS, shipped, Kubelet134::keepsTheFirstGracePeriod);
  }

  static Race postStartForgotten() {
    Races.Entry entry =
        new Races.Entry(
            "post-start-forgotten",
            "A container turns Ready whose postStart hook never ran",
            List.of(122803, 60053),
            "The kubelet starts a container, and restarts before the container's postStart hook has ended. Only the sync that starts a container runs its hook, so the new kubelet takes the container for one that is up. The pod turns Ready, although its hook never ran, is still under way, or has failed.",
            "A container is reported as running only after its hook. So the worker runs the hook of any container that runs and that the status does not show as running, and waits for it.");
    NodeScenario shipped =
        new NodeScenario(
                "The pod web, which has a postStart hook, has just been bound to the node.")
            .pod(Pods.web(PodSpec.of(Pods.APP.withHook(HookType.POST_START))))
            .allow(1, Disturbance.KUBELET_RESTART)
            .allow(1, Disturbance.HOOK_FAILURE)
            .goals(Goals::podBecomesReady)
            .goals(
                Goals.sees(
                    "the kubelet restarts between a container's start and its hook",
                    node -> node.kubelet.restarts(),
                    (node, before) ->
                        before.get(node.engine).containers().stream()
                            .anyMatch(each -> each.isRunning() && each.hooks().isEmpty())));
    return Races.onNode(
        entry, HookRules.POST_START_BEFORE_STARTED, shipped, Kubelet134::forgetsOwedHooks);
  }

  static Race vanishedContainerRunsAgain() {
    Races.Entry entry =
        new Races.Entry(
            "vanished-container-runs-again",
            "A container runs twice under the restart policy Never",
            List.of(83705, 51142),
            "The kubelet starts a job's container, and someone removes it before a relist has seen it. The runtime's records are all that the kubelet goes by, so it takes the container for one that has never run, and starts it again.",
            "The worker notes each such start with the status. A container that has been started and has no record counts as lost, which is a failure, and the policy decides.");
    NodeScenario shipped =
        new NodeScenario(
                "The pod web, with the restart policy Never, has just been bound to the node.")
            .pod(Pods.web(Pods.JOB))
            .allow(1, Disturbance.CONTAINER_REMOVAL)
            .goals(Goals::podBecomesReady)
            .goals(Goals.shows("a failed pod", status -> status.phase() == PodPhase.FAILED));
    return Races.onNode(
        entry, ContainerRules.NEVER_MEANS_ONCE, shipped, Kubelet134::rerunsWhatHasVanished);
  }

  static Race initRestartCountFalls() {
    Races.Entry entry =
        new Races.Entry(
            "init-restart-count-falls",
            "A new sandbox takes a sidecar's restart count back to 0",
            List.of(),
            "A sidecar has been restarted, and then the pod's sandbox dies. The kubelet removes every init container's record, and its log, before it makes the new sandbox. A restart count comes from one of those two, so every init container but the first starts again from 0.",
            "No record is purged, and the status remembers attempts whose records are gone.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, with an init container and then a sidecar.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP, Grain.PROMPT_STATUS)
            .pod(Pods.web(PodSpec.of(Pods.APP).withInitContainers(Pods.INIT, Pods.PROXY)))
            .fromRunningPods()
            .allow(1, Disturbance.CRASH)
            .allow(1, Disturbance.SANDBOX_LOSS)
            .goals(
                Goals.shows(
                    "a sidecar that has been restarted twice",
                    status ->
                        status
                            .container(Pods.PROXY.name())
                            .filter(each -> each.restartCount() == 2)
                            .isPresent()));
    return Races.onNode(
        entry, StatusRules.HISTORY_IS_KEPT, shipped, Trait.INIT_RESTART_COUNT_FALLS::install);
  }

  private static void restartsWhile(ExploredNode node, String what, Predicate<PodStatus> status) {
    node.model.mustSee(
        "the kubelet restarts while " + what,
        node.kubelet.restarts(),
        (event, before) -> before.get(node.api).list().stream().map(Pod::status).anyMatch(status));
  }

  /** With no clock, "much too late" has to be "never". */
  private static void firstDeadlineIsFarOff(ExploredNode node) {
    Pod pod = node.pods.get(0);
    Optional<Duration> first = Optional.of(pod.spec().terminationGracePeriod());
    node.seams.replaceVoid(
        ProcessHost::killIfStopping,
        (engine, uid, container) -> {
          boolean hurried =
              node.api
                  .proxy()
                  .getPod(pod.name())
                  .filter(now -> now.deletionGracePeriod().equals(first))
                  .isEmpty();
          if (!hurried || !engine.stopPeriod(uid, container).equals(first)) {
            engine.killIfStopping(uid, container);
          }
        });
  }
}
