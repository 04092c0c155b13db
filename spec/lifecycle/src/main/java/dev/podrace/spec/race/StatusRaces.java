package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.CLEAN_EXIT;
import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.DEAD_CONTAINER_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.IGNORED_STOP;
import static dev.podrace.spec.fault.Disturbance.NAMESAKE;
import static dev.podrace.spec.fault.Disturbance.POD_CREATION;
import static dev.podrace.spec.fault.Disturbance.PROBE_FAILURE;

import dev.podrace.explorer.Register;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.PortException;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.spec.rule.AdmissionRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.StatusRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Substitute;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Races in what is written to the API, and when. */
final class StatusRaces {

  private StatusRaces() {}

  static List<Race> all() {
    return List.of(
        statusWriteHitsNamesake(),
        staleStatusOverwritesNewer(),
        failedBecomesSucceeded(),
        terminalPhaseBeforeStop(),
        terminalButReady());
  }

  static Race statusWriteHitsNamesake() {
    Races.Entry entry =
        new Races.Entry(
            "status-write-hits-namesake",
            "An old pod's status is written onto its namesake",
            List.of(82387, 86320, 25224),
            "The status writer reads the pod and checks its UID. The pod is then deleted and"
                + " made again under its name, as a StatefulSet does. The patch goes by name alone,"
                + " and lands on the new pod.",
            "The UID goes with every patch and delete, as a precondition. Checking first is not"
                + " enough.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, and passes its readiness probe.")
            .pod(Pods.web(PodSpec.of(Pods.APP.withProbe(ProbeType.READINESS, Pods.AT_ONCE))))
            .fromRunningPods()
            .with(Grain.ATOMIC_RELIST, Grain.ATOMIC_SYNC_LOOP, Grain.ATOMIC_PROBES)
            .allow(1, PROBE_FAILURE)
            .allow(1, NAMESAKE)
            .goals(
                node ->
                    node.model.mustSee(
                        "a patch meets the namesake",
                        Calls.to(ApiServer::patchStatus),
                        (event, before) ->
                            event.failed() && !before.get(node.api).pods().isEmpty()));
    Substitute patchesByName =
        node ->
            node.seams.replace(
                ApiServer::patchStatus,
                (api, name, uid, status) -> {
                  return api.patchStatus(name, api.getPod(name).map(Pod::uid).orElse(uid), status);
                });
    return Races.onNode(entry, StatusRules.STATUS_IS_THE_PODS_OWN, shipped, patchesByName);
  }

  static Race staleStatusOverwritesNewer() {
    Races.Entry entry =
        new Races.Entry(
            "stale-status-overwrites-newer",
            "An old status from the queue is written over a newer one",
            List.of(16223, 10182),
            "Statuses wait in a queue, and the periodic batch sends the latest as well. The"
                + " batch writes a newer status first. The older one is then taken from the queue and"
                + " sent on top of it, and the pod goes back in time.",
            "There is no queue. Each pod has a latest status and one writer, which a change"
                + " wakes without waiting.");
    NodeScenario shipped =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .allow(1, DELETION)
            .goals(Goals::podBecomesReady)
            .goals(
                Goals.sees(
                    "a status changes while an older one is being written",
                    Calls.to(ApiServer::patchStatus),
                    (node, before) ->
                        before.get(node.statuses).values().stream()
                                .anyMatch(stored -> stored.pod().status().isReady())
                            && before.get(node.api).list().stream()
                                .allMatch(pod -> pod.status().equals(PodStatus.UNREPORTED))));
    return Races.onNode(entry, StatusRules.HISTORY_IS_KEPT, shipped, StatusRaces::queuesStatuses);
  }

  static Race failedBecomesSucceeded() {
    Races.Entry entry =
        new Races.Entry(
            "failed-becomes-succeeded",
            "A pod that failed is published as Succeeded",
            List.of(58711, 88440, 54499),
            "The container of a pod that never restarts exits with an error. The pod is"
                + " deleted, and the dead container is removed before the kubelet has looked at it."
                + " The final status fills in a container of which it has no record as having exited"
                + " with 0.",
            "An outcome that was never seen is a failure: exit code 137, with the reason"
                + " ContainerStatusUnknown.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, with the restart policy Never.")
            .pod(Pods.web(Pods.JOB))
            .fromRunningPods()
            .allow(1, CRASH)
            .allow(1, DELETION)
            .allow(1, DEAD_CONTAINER_REMOVAL)
            .goals(
                Goals.shows(
                    "an outcome that was never seen",
                    status ->
                        status.containerStatuses().stream()
                            .anyMatch(
                                app ->
                                    app.state()
                                        .equals(
                                            new ContainerState.Terminated(
                                                137, "ContainerStatusUnknown")))));
    return Races.onNode(
        entry, StatusRules.OUTCOME_IS_OBSERVED, shipped, StatusRaces::assumesSuccess);
  }

  static Race terminalPhaseBeforeStop() {
    Races.Entry entry =
        new Races.Entry(
            "terminal-phase-before-stop",
            "A finished pod still takes up the room that it has been seen to free",
            List.of(106884, 108366),
            "A pod's containers exit, and Succeeded is published while its worker is still"
                + " terminating. The scheduler gives the room to a new pod. Admission still counts the"
                + " old one, and fails the new one with OutOfcpu.",
            "The terminal phase is held back until the worker has terminated. The worker learns"
                + " of the end from its own sync, not from the API.");
    NodeScenario shipped =
        new NodeScenario("The job web runs on a node with room for one pod.")
            .coarse()
            .pod(Pods.web(Pods.large().withRestartPolicy(RestartPolicy.NEVER)))
            .laterPod(PodManifest.of("next", Pods.large()))
            .capacity(Pods.ONE_CORE)
            .fromRunningPods()
            .allow(1, CLEAN_EXIT)
            .allow(1, POD_CREATION)
            .goals(Goals::lastPodRuns);
    Substitute bug = node -> holdsNothingBack(node, any -> true);
    return Races.onNode(entry, AdmissionRules.REFUSAL_IS_FAIR, shipped, bug);
  }

  static Race terminalButReady() {
    Races.Entry entry =
        new Races.Entry(
            "terminal-but-ready",
            "A pod is Failed and Ready at once",
            List.of(108594, 110256),
            "The kubelet decides to kill a ready pod: upstream for an eviction or a shutdown,"
                + " here for its deadline. The killer sets the phase to Failed, and leaves the"
                + " conditions as they were while the containers ran. Those who go by Ready keep"
                + " sending it traffic.",
            "The last step before every write forces Ready and ContainersReady to False in a"
                + " terminal phase.");
    NodeScenario shipped =
        new NodeScenario(
                "The pod web, which has an active deadline, has just been bound to the node.")
            .pod(Pods.web(PodSpec.of(Pods.APP).withActiveDeadline(Duration.ofMinutes(1))))
            .with(Grain.ATOMIC_RELIST)
            .allow(1, IGNORED_STOP)
            .goals(
                Goals.sees(
                    "a ready pod turns terminal in one write",
                    node ->
                        Calls.to(ApiServer::patchStatus)
                            .and(call -> call.argument(2, PodStatus.class).phase().isTerminal()),
                    (node, before) ->
                        before.get(node.api).list().stream()
                            .anyMatch(pod -> pod.status().isReady())));
    Substitute leavesTheConditions =
        node ->
            node.seams.replace(
                ApiServer::patchStatus,
                (api, name, uid, status) -> {
                  return status.phase().isTerminal()
                      ? api.patchStatus(
                          name,
                          uid,
                          status.withConditions(
                              api.getPod(name).orElseThrow().status().conditions()))
                      : api.patchStatus(name, uid, status);
                });
    return Races.onNode(entry, StatusRules.TERMINAL_IS_NOT_READY, shipped, leavesTheConditions);
  }

  /** Lets the terminal phase of these pods out as soon as it is computed. */
  static void holdsNothingBack(ExploredNode node, Predicate<Pod> pods) {
    node.seams.replace(
        StatusStore::get,
        (statuses, uid) ->
            statuses
                .get(uid)
                .map(
                    stored ->
                        stored.progress() == StoredStatus.Progress.ACTIVE && pods.test(stored.pod())
                            ? new StoredStatus(stored.pod(), StoredStatus.Progress.STOPPED)
                            : stored));
  }

  /** The shipped writer plays the batch. One place in the queue is enough. */
  private static void queuesStatuses(ExploredNode node) {
    String name = "status queue";
    Register<Optional<Pod>> queue = node.memory(name, Optional.empty());
    Runnable drain =
        () ->
            queue
                .get()
                .ifPresent(
                    pod -> {
                      queue.set(Optional.empty());
                      try {
                        node.api.proxy().patchStatus(pod.name(), pod.uid(), pod.status());
                      } catch (PortException e) {
                        // The batch makes up for it.
                      }
                    });
    node.kubelet.add(node.actor(Cast.STATUS_WRITER + " (queue)", name, drain).periodic().atomic());
    node.seams.replace(
        StatusStore::setPodStatus,
        (statuses, uid, seen) -> {
          Object changed = statuses.setPodStatus(uid, seen);
          if (Boolean.TRUE.equals(changed)) {
            queue.compareAndSet(Optional.empty(), statuses.get(uid).map(StoredStatus::pod));
          }
          return changed;
        });
    node.narrate(
        name,
        step ->
            !step.writes()
                ? ""
                : step.event().actor().equals(name)
                    ? "takes the oldest status from the queue"
                    : "puts the status in the queue");
  }

  private static void assumesSuccess(ExploredNode node) {
    node.seams.replace(
        StatusStore::setPodStatus,
        (statuses, uid, seen) -> {
          ContainerStatus known =
              statuses
                  .get(uid)
                  .flatMap(stored -> stored.pod().status().container(Pods.APP.name()))
                  .orElse(null);
          if (!seen.deleting()
              || !seen.runtime().containers().isEmpty()
              || known == null
              || known.id().isEmpty()) {
            return statuses.setPodStatus(uid, seen);
          }
          ContainerInfo vanished =
              new ContainerInfo(
                  known.id().orElseThrow(),
                  seen.runtime().sandboxIds().get(0),
                  known.name(),
                  known.restartCount(),
                  ContainerInfo.State.EXITED);
          RuntimeStatus filledIn =
              seen.runtime().with(new ContainerRecord(vanished, Pods.APP.image(), 0));
          return statuses.setPodStatus(
              uid,
              new Observation(filledIn, seen.podIp(), seen.startErrors(), true, seen.ending()));
        });
  }
}
