package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.API_OUTAGE;
import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FAILED_CALL;
import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.STOP_FAULT;
import static dev.podrace.spec.fault.Disturbance.WATCH_LAG;

import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Register;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.loop.Housekeeping;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.worker.ConfiguredPod;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.Optional;

/** Races between a pod's worker and the loops that clean up around it. */
final class WorkerRaces {
  private static final String REPLICA = "second API server";

  private WorkerRaces() {}

  static List<Race> all() {
    return List.of(
        unstartedPodLooksTerminated(),
        forceDeleteKillNotRetried(),
        cleanupBeforeSourcesApplied(),
        staleListResurrectsPod());
  }

  static Race unstartedPodLooksTerminated() {
    Races.Entry entry =
        new Races.Entry(
            "unstarted-pod-looks-terminated",
            "A pod that has not started yet is taken for one that has ended",
            List.of(102344),
            "A pod is deleted while its worker is setting it up. Housekeeping sees a deleted"
                + " pod with no running container, concludes that it is over, and unmounts its"
                + " volumes. The worker, which has not heard of the deletion, goes on and starts a"
                + " container without them.",
            "The worker alone owns the lifecycle, and releases the volumes itself once it has"
                + " terminated. Housekeeping touches only pods that have no worker.");
    NodeScenario shipped =
        new NodeScenario("The pod web, which has a volume, has just been bound to the node.")
            .pod(Pods.web(PodSpec.of(Pods.APP).withVolumes("data")))
            .allow(1, DELETION, FORCE_DELETION)
            .goals(Goals::deletionLandsInSetUp)
            .goals(Goals::podIsCleanedUp);
    return Races.onNode(
        entry, ContainerRules.VOLUMES_WHILE_RUNNING, shipped, WorkerRaces::reclaimsWhatDoesNotRun);
  }

  static Race forceDeleteKillNotRetried() {
    Races.Entry entry =
        new Races.Entry(
            "force-delete-kill-not-retried",
            "A force-deleted pod runs on for ever after one failed kill",
            List.of(113145, 113065),
            "A force deletion takes a pod out of config at once. Its worker's kill fails, and"
                + " the worker queues a retry. Retries are delivered only for pods in config, and"
                + " housekeeping leaves alone a pod that has a worker, so nobody stops the container"
                + " again.",
            "A worker keeps its last update, and its retry wakes it directly, whether or not"
                + " the pod is in config.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs.")
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, FORCE_DELETION)
            .allow(1, STOP_FAULT)
            .goals(Goals.fails("the kill fails", Calls.to(ProcessHost::beginStopContainer)))
            .goals(Goals::podIsCleanedUp);
    return Races.onNode(
        entry, ProgressRules.NOTHING_IS_LEFT, shipped, WorkerRaces::retriesOnlyPodsInConfig);
  }

  static Race cleanupBeforeSourcesApplied() {
    Races.Entry entry =
        new Races.Entry(
            "cleanup-before-sources-applied",
            "A kubelet restart kills every pod on the node",
            List.of(13907, 15167, 30417),
            "After a restart, the API's first list marks its source as seen while its pods are"
                + " still in a channel on their way to the sync loop. The clean-up finds every source"
                + " seen and no pod wanted, and kills all that runs.",
            "The same pass reads a source's list, gives its pods their workers and only then"
                + " looks for orphans. Nothing stands between them.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs.")
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, KUBELET_RESTART)
            .allow(1, API_OUTAGE, FAILED_CALL)
            .goals(
                Goals.sees(
                    "a new kubelet adopts the running pod",
                    Calls.to(PodWorkers::add),
                    (node, before) -> Goals.runs(node, before, node.pods.get(0).uid())));
    return Races.onNode(
        entry,
        ContainerRules.NO_KILL_WITHOUT_CAUSE,
        shipped,
        WorkerRaces::countsASourceBeforeItsPods);
  }

  static Race staleListResurrectsPod() {
    Races.Entry entry =
        new Races.Entry(
            "stale-list-resurrects-pod",
            "A restarted kubelet runs a pod that was deleted long ago",
            List.of(59848),
            "A pod is deleted cleanly, so a StatefulSet may start its successor on another"
                + " node. The kubelet restarts, and takes its first list of pods from an API server"
                + " that lags, since it accepts any version. It sees the old pod and runs it, and two"
                + " pods share one identity.",
            "A kubelet's first list is a consistent read, which a lagging server cannot answer"
                + " from its cache. The API server port promises it, and the cluster's adapter asks"
                + " for it. Later lists may lag.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs. The cluster has two API servers.")
            .coarse()
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, "the second API server falling behind", WorkerRaces::replicaLags)
            .allow(1, DELETION)
            .allow(1, KUBELET_RESTART)
            .allow(1, WATCH_LAG)
            .with(
                Bound.given(
                    "the other node is not explored: a successor may run there as soon as the name is free"))
            .goals(
                Goals.sees(
                    "the kubelet restarts after the pod has gone",
                    node -> node.kubelet.restarts(),
                    (node, before) -> before.get(node.api).pods().isEmpty()));
    return Races.onNode(
        entry, ContainerRules.DELETED_POD_STAYS_DOWN, shipped, WorkerRaces::acceptsAnyVersion);
  }

  private static void reclaimsWhatDoesNotRun(ExploredNode node) {
    node.seams.replaceStage(
        Housekeeping.class,
        (shipped, kubelet) -> {
          for (PodUid pod : kubelet.workers().uids()) {
            if (kubelet.workers().isPodTerminationRequested(pod)
                && kubelet.ports().runtime().listContainers(pod).isEmpty()) {
              kubelet.ports().volumes().ensureUnmounted(pod);
            }
          }
          return shipped.run(kubelet);
        });
  }

  private static void retriesOnlyPodsInConfig(ExploredNode node) {
    node.seams.replaceVoid(
        Wakeups<KubeletParts>::wakeWithin,
        (wakeups, delay, pass) -> {
          if (!(pass instanceof WorkerStep retry)
              || node.workers
                  .proxy()
                  .configOf(retry.uid())
                  .filter(ConfiguredPod::removed)
                  .isEmpty()) {
            wakeups.wakeWithin(delay, pass);
          }
        });
  }

  private static void countsASourceBeforeItsPods(ExploredNode node) {
    String name = "config channel";
    Register<Boolean> delivered = node.memory(name, false);
    node.kubelet.add(node.actor(name, name, () -> delivered.set(true)).startsWoken().atomic());
    node.seams.replace(
        ApiServer::listPods,
        (api) -> {
          List<Pod> listed = api.listPods();
          return delivered.get() ? listed : List.of();
        });
    node.narrate(
        name,
        step ->
            step.writes()
                ? "delivers the API's pods"
                : Boolean.FALSE.equals(step.event().reply())
                    ? "finds the API source seen, and none of its pods delivered"
                    : "");
  }

  /** Only a kubelet that accepts any version ever reads the second server's cache. */
  private static void replicaLags(ExploredNode node, Allowance limit) {
    Register<Optional<List<Pod>>> cache = node.offer(REPLICA, Optional.empty());
    node.disturbance(
        "API server",
        "the second API server falls behind",
        () -> cache.compareAndSet(Optional.empty(), Optional.of(node.api.proxy().listPods())),
        limit);
    node.narrate(REPLICA, step -> step.writes() ? step.event().actor() : "");
  }

  private static void acceptsAnyVersion(ExploredNode node) {
    Register<Optional<List<Pod>>> replica = node.offer(REPLICA, Optional.empty());
    String name = "source of the first list";
    Register<Optional<Boolean>> fromReplica = node.memory(name, Optional.empty());
    node.seams.replace(
        ApiServer::listPods,
        (api) -> {
          Optional<List<Pod>> stale = replica.get();
          fromReplica.compareAndSet(Optional.empty(), Optional.of(stale.isPresent()));
          return fromReplica.get().orElseThrow() ? stale.orElseThrow() : api.listPods();
        });
    node.narrate(
        name,
        step ->
            step.writes() && step.event().call().arguments().contains(Optional.of(true))
                ? "takes its first list from the second API server's cache"
                : "");
  }
}
