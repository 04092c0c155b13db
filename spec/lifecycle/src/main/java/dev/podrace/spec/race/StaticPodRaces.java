package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.IGNORED_STOP;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_EDIT;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_WRITE;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.worker.ConfiguredPod;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.fault.ApiTrouble;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Substitute;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Races between the versions and lives of a static pod. */
final class StaticPodRaces {

  private StaticPodRaces() {}

  static List<Race> all() {
    return List.of(
        sameUidReadd(),
        sameNameOverlap(),
        deadWaiterBlocks(),
        orphanKillBeatsRestart(),
        restartNeedsApi());
  }

  static Race sameUidReadd() {
    Races.Entry entry =
        new Races.Entry(
            "static-same-uid-readd",
            "A manifest that is removed and put back never runs again",
            List.of(104648, 104847),
            "A static pod's UID is a hash of its manifest. The file is removed, and comes back"
                + " while the pod is terminating. A worker cannot go back to running, so it finishes;"
                + " and its record is kept, because its UID is wanted. No new worker is ever started.",
            "A finished worker is forgotten whether or not its UID is wanted. The sync loop"
                + " then finds a manifest with no worker, and starts one.");
    NodeScenario shipped = removedAndPutBack();
    Substitute bug = node -> keepsWantedWorkers(node, any -> true);
    return Races.onNode(entry, ProgressRules.WANTED_POD_RUNS, shipped, bug);
  }

  static Race sameNameOverlap() {
    Races.Entry entry =
        new Races.Entry(
            "static-same-name-overlap",
            "Two versions of a static pod run side by side",
            List.of(97722, 98103, 104743),
            "An edit gives a static pod a new UID under its old name. The old pod begins its"
                + " grace period, and the new one starts at once. Both run, and contend for host ports"
                + " and files.",
            "Each name has one slot, and a queue in order of arrival. A pod starts only at the"
                + " head of it.");
    NodeScenario shipped =
        new NodeScenario("The static pod web runs.")
            .coarse()
            .staticPod(Pods.revision(1))
            .staticPod(Pods.revision(2))
            .fromRunningPods()
            .allow(1, MANIFEST_EDIT)
            .allow(1, IGNORED_STOP, KUBELET_RESTART)
            .goals(Goals::lastPodRuns);
    Substitute keepsNoSlots =
        node -> node.seams.replace(StaticPodSlots::mayStart, (slots, name, uid) -> true);
    return Races.onNode(entry, ContainerRules.ONE_STATIC_POD_PER_NAME, shipped, keepsNoSlots);
  }

  static Race deadWaiterBlocks() {
    Races.Entry entry =
        new Races.Entry(
            "static-dead-waiter-blocks",
            "Two quick edits keep a static pod down for good",
            List.of(107733, 107854),
            "Revision 1 is terminating and holds its name's slot. Revision 2 queues behind it."
                + " Another edit removes revision 2, which never started, but leaves it in the queue."
                + " It comes to the head and stays there, and revision 3 waits for ever.",
            "A worker that ends leaves the queue wherever it stands, and wakes whoever that"
                + " brings to the head.");
    NodeScenario shipped =
        new NodeScenario("The static pod web runs.")
            .with(Grain.ATOMIC_RELIST, Grain.ATOMIC_SYNC_LOOP, Grain.PROMPT_STATUS)
            .staticPod(Pods.revision(1))
            .staticPod(Pods.revision(2))
            .staticPod(Pods.revision(3))
            .fromRunningPods()
            .allow(2, MANIFEST_EDIT)
            .goals(
                node ->
                    node.model.mustReach(
                        "three revisions are in the queue",
                        state ->
                            state.get(node.slots).values().stream()
                                .anyMatch(queue -> queue.size() == 3)))
            .goals(Goals::lastPodRuns);
    Substitute onlyTheHolderLeaves =
        node ->
            node.seams.replace(
                StaticPodSlots::release,
                (slots, name, uid) ->
                    slots.mayStart(name, uid) ? slots.release(name, uid) : Optional.empty());
    return Races.onNode(entry, ProgressRules.WANTED_POD_RUNS, shipped, onlyTheHolderLeaves);
  }

  static Race orphanKillBeatsRestart() {
    Races.Entry entry =
        new Races.Entry(
            "orphan-kill-beats-restart",
            "A static pod that is put back is killed as its own orphan",
            List.of(113145),
            "A static pod's worker finishes and is forgotten, and its manifest is back."
                + " Housekeeping still holds an old listing that shows the pod running, and kills"
                + " orphans before it restarts wanted pods. The worker that only kills is then kept,"
                + " because its UID is wanted, and the pod never starts. This was caught in review.",
            "One comparison decides on adds and orphans together, and a pod that its source"
                + " lists is never an orphan. A worker that only kills is forgotten like any other.");
    NodeScenario shipped = removedAndPutBack();
    return Races.onNode(
        entry, ProgressRules.WANTED_POD_RUNS, shipped, StaticPodRaces::killsOrphansFirst);
  }

  static Race restartNeedsApi() {
    Races.Entry entry =
        new Races.Entry(
            "static-restart-needs-api",
            "An API server that is a static pod cannot be repaired while it is down",
            List.of(105543, 15195, 112814),
            "The API server runs as a static pod, and hangs. The kubelet restarts, and so has"
                + " not seen its API source. An administrator edits the manifest. But the kubelet"
                + " stops no pod until all its sources are ready, so the old revision keeps its slot,"
                + " and the API source waits for the very pod that waits for it.",
            "Each source is ready by itself. A static pod is stopped, forgotten and started on"
                + " the word of the manifests alone.");
    NodeScenario shipped =
        new NodeScenario("The static pod web is the cluster's API server, and runs.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP)
            .staticPod(Pods.revision(1))
            .staticPod(Pods.revision(2))
            .fromRunningPods()
            .allow(
                1,
                "the API server hanging until its next revision runs, which an administrator then writes",
                StaticPodRaces::apiServerHangs)
            .allow(1, KUBELET_RESTART)
            .goals(Goals::lastPodRuns);
    return Races.onNode(
        entry, ProgressRules.WANTED_POD_RUNS, shipped, StaticPodRaces::waitsForAllSources);
  }

  private static NodeScenario removedAndPutBack() {
    return new NodeScenario("The static pod web runs.")
        .coarse()
        .staticPod(Pods.web())
        .fromRunningPods()
        .allow(1, MANIFEST_REMOVAL)
        .allow(1, MANIFEST_WRITE)
        .goals(StaticPodRaces::comesBackWhileItStops)
        .goals(Goals::podRunsAgain);
  }

  private static void comesBackWhileItStops(ExploredNode node) {
    node.model.mustSee(
        "the manifest comes back while its old worker is there",
        Calls.to(ManifestDirectory::write),
        (event, before) -> before.get(node.workers).values().stream().anyMatch(PodWorker::removed));
  }

  private static void apiServerHangs(ExploredNode node, Allowance limit) {
    Pod repaired = node.pods.get(1);
    Actor administrator =
        node.actor(
                Cast.USER, "administrator", () -> node.manifests.proxy().write(repaired.manifest()))
            .atomic();
    ApiTrouble.outage(
        node,
        limit,
        () ->
            node.engine.proxy().listContainers(Optional.of(repaired.uid())).stream()
                .anyMatch(each -> each.state() == ContainerInfo.State.RUNNING),
        administrator::wake);
  }

  private static void keepsWantedWorkers(ExploredNode node, Predicate<Pod> which) {
    node.seams.replaceVoid(
        PodWorkers::forget,
        (workers, uid) -> {
          boolean kept =
              node.manifests.proxy().listPods().stream().anyMatch(pod -> pod.uid().equals(uid))
                  && workers.configOf(uid).map(ConfiguredPod::pod).filter(which).isPresent();
          if (!kept) {
            workers.forget(uid);
          }
        });
  }

  private static void killsOrphansFirst(ExploredNode node) {
    String name = "cached listing";
    Register<List<SandboxInfo>> listing = node.memory(name, List.of());
    Runnable refresh =
        () ->
            listing.set(
                Lists.without(
                    node.engine.proxy().listSandboxes(Optional.empty()), each -> !each.ready()));
    node.kubelet.add(node.actor(Cast.SYNC_LOOP, name, refresh).periodic().atomic());
    node.seams.replaceVoid(
        PodWorkers::add,
        (workers, wanted) -> {
          workers.add(
              Lists.last(listing.get(), each -> each.id().pod().equals(wanted.pod().uid()))
                  .map(PodWorker::orphan)
                  .orElse(wanted));
        });
    keepsWantedWorkers(node, pod -> !pod.spec().equals(node.specOf(pod.uid())));
    node.narrate(name, step -> step.writes() ? "refreshes its cached listing of the runtime" : "");
  }

  private static void waitsForAllSources(ExploredNode node) {
    String name = "API source seen";
    Register<Boolean> seen = node.memory(name, false);
    node.seams.replace(
        ApiServer::listPods,
        (api) -> {
          Object listed = api.listPods();
          seen.set(true);
          return listed;
        });
    node.seams.replaceVoid(
        PodWorkers::removePod,
        (workers, uid) -> {
          if (seen.get()) {
            workers.removePod(uid);
          }
        });
    node.narrate(
        name,
        step ->
            Boolean.FALSE.equals(step.event().reply())
                ? "does not stop the old revision, since not all sources are ready"
                : "");
  }
}
