package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.NODE_LOSS;
import static dev.podrace.spec.fault.Disturbance.NODE_PRESSURE;
import static dev.podrace.spec.fault.Disturbance.RESIZE;
import static dev.podrace.spec.fault.Disturbance.STORAGE_LIMIT;

import dev.podrace.explorer.Register;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.EvictPods;
import dev.podrace.model.loop.ResizeContainers;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.NodeMonitor;
import dev.podrace.model.port.NodeState;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.DisruptionRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Races of eviction, a lost node, admission after a restart, and resizing. */
final class DisruptionRaces {
  private static final PodSpec LEAN = PodSpec.of(Pods.APP).onHostNetwork();

  private DisruptionRaces() {}

  static List<Race> all() {
    return List.of(
        killedPodSucceeds(),
        evictionTakesFullGrace(),
        secondVictim(),
        staticPodEvicted(),
        readyStaysFalse(),
        staleNodeRejects(),
        resizeUnseen(),
        infeasibleResizeApplied());
  }

  private static Race killedPodSucceeds() {
    Races.Entry entry =
        new Races.Entry(
            "killed-pod-succeeds",
            "An evicted pod is Succeeded, with no reason",
            List.of(120182, 141483),
            "The kubelet evicts a pod, and its containers answer the stop signal with exit code 0. The last status is computed afresh from the exit codes, so the phase is Succeeded and the reason is dropped. A job that was cut short looks complete.",
            "The kill is stored as the pod's terminal phase before the stop, and a terminal phase is never computed again.");
    return Races.onNode(
        entry,
        DisruptionRules.KILL_IS_REPORTED,
        evicted(),
        node -> node.seams.replaceVoid(StatusStore::markKilled, (statuses, uid, why) -> {}));
  }

  private static Race evictionTakesFullGrace() {
    Races.Entry entry =
        new Races.Entry(
            "eviction-takes-full-grace",
            "A hard eviction waits for the pod's whole grace period",
            List.of(124063),
            "The eviction manager asks for a grace period of 0. The worker reads 0 as no wish at all, and takes the spec's period. The node stays short for all that time.",
            "An eviction says that it is urgent, and the worker then allows 1 s.");
    return Races.onNode(
        entry,
        DisruptionRules.EVICTION_IS_URGENT,
        evicted(),
        node ->
            node.seams.replace(
                PodWorkers::kill,
                (workers, uid, why) ->
                    workers.kill(uid, new Kill(why.reason(), why.isDisruption(), false))));
  }

  private static Race secondVictim() {
    Races.Entry entry =
        new Races.Entry(
            "eviction-takes-second-victim",
            "A second pod is evicted while the first still frees its resources",
            List.of(43166, 43590),
            "The eviction manager counts its victim as gone before the victim has released what it holds. Its next reading still shows pressure, so it evicts a pod that did nothing.",
            "A victim stays the first choice until it has stopped.");
    NodeScenario shipped =
        running("The pods web and db run.", LEAN)
            .with(Grain.ATOMIC_SYNC_LOOP)
            .pod(PodManifest.of("db", LEAN))
            .allow(1, NODE_PRESSURE)
            .goals(failedWith("Evicted"));
    return Races.onNode(
        entry,
        DisruptionRules.EVICTION_HAS_A_CAUSE,
        shipped,
        node ->
            node.seams.replace(
                PodWorkers::kill,
                (workers, uid, why) ->
                    workers.kill(
                        workers.isPodTerminationRequested(uid)
                            ? workers.uids().stream()
                                .filter(other -> !other.equals(uid))
                                .findFirst()
                                .orElse(uid)
                            : uid,
                        why)));
  }

  private static Race staticPodEvicted() {
    Races.Entry entry =
        new Races.Entry(
            "static-pod-evicted",
            "A static pod is evicted, and nothing brings it back",
            List.of(39059, 38322),
            "The eviction manager ranks a static pod like any other. An evicted pod is never restarted, and no controller replaces a static one, so the node loses its proxy for good.",
            "Critical pods, which all static pods are, are passed over.");
    NodeScenario shipped =
        new NodeScenario("The static pod web runs.")
            .coarse()
            .staticPod(Pods.web(LEAN))
            .fromRunningPods()
            .allow(1, NODE_PRESSURE)
            .goals(
                node ->
                    node.model.mustReach(
                        "the node is under pressure",
                        state -> !state.get(node.strains).pressing().isEmpty()));
    return Races.onNode(
        entry,
        DisruptionRules.EVICTION_HAS_A_CAUSE,
        shipped,
        node ->
            node.seams.replaceStage(
                EvictPods.Choose.class,
                (choose, kubelet) -> {
                  choose
                      .node()
                      .pressing()
                      .forEach(
                          uid ->
                              kubelet
                                  .workers()
                                  .configOf(uid)
                                  .ifPresent(
                                      worker -> kubelet.kill(worker.pod(), Kill.NODE_PRESSURE)));
                  return Stage.done();
                }));
  }

  private static Race readyStaysFalse() {
    Races.Entry entry =
        new Races.Entry(
            "ready-stays-false-after-node-returns",
            "A pod stays unready after its node is back",
            List.of(92378, 80968),
            "A node is silent for a while, and the node controller sets Ready to False on its pods. The kubelet comes back. Its own copy still says Ready, so it has nothing to write, and the pod stays out of its Service.",
            "The sync loop compares the API's Ready with ContainersReady in every listing, and wakes the status writer if they differ.");
    NodeScenario shipped =
        running("The pod web runs, and is ready.", LEAN)
            .allow(1, NODE_LOSS)
            .goals(Goals.shows("an unready pod", status -> !status.isReady()));
    return Races.onNode(
        entry,
        ProgressRules.READINESS_FOLLOWS_PROBE,
        shipped,
        node ->
            node.seams.replace(
                ApiServer::listPods,
                api -> api.listPods().stream().map(DisruptionRaces::asTheKubeletLeftIt).toList()));
  }

  private static Pod asTheKubeletLeftIt(Pod pod) {
    return pod.status().isTrue(PodCondition.CONTAINERS_READY)
        ? pod.withStatus(pod.status().with(new PodCondition(PodCondition.READY, true, "")))
        : pod;
  }

  private static Race staleNodeRejects() {
    Races.Entry entry =
        new Races.Entry(
            "stale-node-rejects-running-pod",
            "A restarted kubelet refuses a running pod by labels that it has not read yet",
            List.of(85334, 52902, 129463),
            "A restarted kubelet gets its pods before its own Node object. It admits them against a node with none of the labels that were added through the API, and a running pod with a node selector turns Failed.",
            "Only a reading of the node that says so makes a pod unfit. No reading is no cause to act.");
    NodeScenario shipped =
        running("The pod web runs, with a node selector that its node meets.", LEAN)
            .allow(1, KUBELET_RESTART)
            .goals(Goals::podBecomesReady);
    return Races.onNode(
        entry,
        DisruptionRules.REASON_HAS_A_CAUSE,
        shipped,
        node -> {
          Register<Boolean> synced = node.memory("the node has been read", false);
          node.seams.replace(
              NodeMonitor::read,
              monitor ->
                  synced.compareAndSet(false, true)
                      ? new NodeState(
                          List.of(),
                          List.of(),
                          node.seams.shipped(PodCache.class).uids().stream()
                              .collect(
                                  Collectors.toUnmodifiableMap(
                                      uid -> uid, uid -> PodEvent.Reason.NODE_AFFINITY)),
                          false)
                      : monitor.read());
        });
  }

  private static Race resizeUnseen() {
    Races.Entry entry =
        new Races.Entry(
            "resize-unseen-by-relist",
            "A finished resize stays in progress",
            List.of(123940, 128518),
            "The worker resizes a container in place. No container changes its state, so the relist has no event and does not inspect the pod. The status shows the old requests until something else syncs the pod.",
            "After a resize the worker asks for a fresh inspection, and takes another step.");
    return Races.onNode(
        entry,
        DisruptionRules.RESIZE_SETTLES,
        resized(400)
            .allow(1, RESIZE)
            .goals(
                Goals.shows(
                    "a resize in progress",
                    status -> status.isTrue(PodCondition.RESIZE_IN_PROGRESS))),
        node ->
            node.seams.replaceStage(
                ResizeContainers.class,
                (resize, kubelet) -> {
                  resize
                      .containers()
                      .forEach(
                          each ->
                              kubelet
                                  .ports()
                                  .runtime()
                                  .updateContainerResources(
                                      each.id(),
                                      resize.pod().spec().containers().get(0).requests()));
                  return Stage.done();
                }));
  }

  private static Race infeasibleResizeApplied() {
    Races.Entry entry =
        new Races.Entry(
            "infeasible-resize-applied",
            "A container that restarts gets requests that were refused",
            List.of(126033),
            "A resize asks for more than the node has, and is marked Infeasible. Then the container exits. Its successor is made from the spec, and so runs with what was refused.",
            "The worker is handed the pod with the requests that were granted, and never sees the others.");
    NodeScenario shipped =
        resized(600)
            .allow(1, RESIZE)
            .allow(1, CRASH)
            .goals(
                Goals.shows(
                    "a resize that waits", status -> status.isTrue(PodCondition.RESIZE_PENDING)));
    return Races.onNode(
        entry,
        ContainerRules.WITHIN_CAPACITY,
        shipped,
        node ->
            node.seams.replace(
                ContainerRuntime::createContainer,
                (runtime, sandbox, granted, attempt) ->
                    runtime.createContainer(
                        sandbox,
                        node.seams
                            .shipped(ApiServer.class)
                            .listPods()
                            .get(0)
                            .spec()
                            .container(granted.name())
                            .orElseThrow(),
                        attempt)));
  }

  private static NodeScenario evicted() {
    return running("The job web runs.", Pods.JOB)
        .allow(1, NODE_PRESSURE, STORAGE_LIMIT)
        .goals(failedWith("Evicted"));
  }

  private static NodeScenario resized(long milliCpu) {
    return running(
            "The pod web runs, with " + milliCpu + "m of the node's one core.",
            LEAN.mapContainers(app -> app.withRequests(new Resources(milliCpu, 0))))
        .capacity(Pods.ONE_CORE)
        .countingGenerations();
  }

  private static NodeScenario running(String setting, PodSpec spec) {
    return new NodeScenario(setting).coarse().pod(Pods.web(spec)).fromRunningPods();
  }

  private static Consumer<ExploredNode> failedWith(String reason) {
    return Goals.shows("a pod that is " + reason, status -> status.reason().equals(reason));
  }
}
