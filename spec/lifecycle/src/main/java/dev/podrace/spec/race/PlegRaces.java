package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.CLEAN_EXIT;
import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.POD_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.RUNTIME_FAULT;
import static dev.podrace.spec.fault.Disturbance.SANDBOX_LOSS;

import dev.podrace.explorer.Register;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.pleg.CacheEntry;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.release.Kubelet134;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.NetworkRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Substitute;
import java.util.List;
import java.util.Optional;

/** Races between the relist, the pod cache and the worker that reads it. */
final class PlegRaces {

  private PlegRaces() {}

  static List<Race> all() {
    return List.of(
        cacheStampAfterListing(),
        eventedDuplicateContainer(),
        vanishedContainerNoEvent(),
        terminalPodIpLost());
  }

  static Race cacheStampAfterListing() {
    Races.Entry entry =
        new Races.Entry(
            "cache-stamp-after-listing",
            "An old listing is cached as if it were new",
            List.of(137724, 138024),
            "The relist lists a pod's sandboxes. The worker then creates one and ends its sync."
                + " Only now does the relist read the clock, so it caches the old listing under a time"
                + " after that sync. The next sync takes it for fresh, and acts as though the sandbox"
                + " were missing.",
            "The relist asks whether the worker needs a newer status before it inspects, and"
                + " carries that answer with the data.");
    NodeScenario shipped =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .allow(1, CRASH)
            .goals(Goals::relistLandsInSetUp)
            .goals(
                node ->
                    node.model.mustSee(
                        "an inspection that began before the worker's last change is stored",
                        Calls.to(PodCache::set),
                        (event, before) ->
                            !event.call().argument(2, Boolean.class)
                                && before.get(node.cache).values().stream()
                                    .anyMatch(
                                        cached ->
                                            cached.freshness() != CacheEntry.Freshness.FRESH)));
    Substitute stampsAfterwards =
        node ->
            node.seams.replace(
                PodCache::set,
                (cache, pod, status, wasStale) -> {
                  return cache.set(pod, status, cache.isStale(pod));
                });
    return Races.onNode(entry, ContainerRules.CACHE_NEWER_THAN_SYNC, shipped, stampsAfterwards);
  }

  static Race eventedDuplicateContainer() {
    Races.Entry entry =
        new Races.Entry(
            "evented-duplicate-container",
            "With an evented PLEG, a container is started twice",
            List.of(121003, 120942, 123087, 127086),
            "The worker creates and starts a container, and the runtime sends an event with the"
                + " pod's status for each step. When only the first has reached the cache, a second"
                + " sync gets past its wait and sees a container that was created and never started."
                + " It makes another.",
            "An event only wakes the relist. The cache takes nothing but inspections, and is"
                + " fresh only after one that began after the worker's last change.");
    NodeScenario shipped =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .allow(1, DELETION, RUNTIME_FAULT)
            .with(Bound.given("a relist may begin at any moment, so at that of every event"))
            .goals(Goals::podBecomesReady)
            .goals(Goals::podIsCleanedUp);
    return Races.onNode(entry, ContainerRules.NOTHING_RUNS_TWICE, shipped, PlegRaces::cachesEvents);
  }

  static Race vanishedContainerNoEvent() {
    Races.Entry entry =
        new Races.Entry(
            "vanished-container-no-event",
            "A pod that vanishes between two relists is running for ever",
            List.of(22155),
            "All of a pod's containers exit and are removed between two relists. The pod is"
                + " absent from the listing, so its record is not touched. With no difference there is"
                + " no event, and the cache goes on saying that it runs.",
            "The relist compares every pod that is in the listing or in the cache.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs.")
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, POD_REMOVAL)
            .allow(1, DELETION)
            .goals(Goals::podRunsAgain)
            .goals(Goals::podIsCleanedUp);
    Substitute passesOverAbsentPods =
        node ->
            node.seams.replace(
                PodCache::set,
                (cache, uid, status, wasStale) ->
                    (!status.isEmpty() || wasStale) && cache.set(uid, status, wasStale));
    return Races.onNode(entry, ContainerRules.CACHE_CATCHES_UP, shipped, passesOverAbsentPods);
  }

  static Race terminalPodIpLost() {
    Races.Entry entry =
        new Races.Entry(
            "terminal-pod-ip-lost",
            "A short-lived pod ends up with no IP in its status",
            List.of(47265, 47806, 125370, 125404),
            "The relist caches a pod's IP. The pod ends and its network is torn down, and what"
                + " is read next has no IP. Whether that is the next relist or the worker's own look"
                + " after the kill, it replaces the address, and the finished pod is published without"
                + " one.",
            "Both the cache and the status keep the last IP of a pod whose sandboxes have"
                + " stopped.");
    NodeScenario shipped =
        new NodeScenario(
                "The pod web has just been bound to the node, with the restart policy Never.")
            .pod(Pods.web(Pods.JOB))
            .allow(1, CLEAN_EXIT, SANDBOX_LOSS)
            .goals(
                Goals.shows(
                    "a finished pod with an IP",
                    status -> status.phase().isTerminal() && status.podIp().isPresent()));
    return Races.onNode(
        entry, NetworkRules.ADDRESS_OUTLIVES_POD, shipped, PlegRaces::carriesNoAddressOver);
  }

  /** An event carries the pod's status at the time, and is delivered at any later one. */
  private static void cachesEvents(ExploredNode node) {
    String name = "event stream";
    PodUid pod = node.pods.get(0).uid();
    Register<Optional<RuntimeStatus>> inFlight =
        node.model.register(name, Optional.<RuntimeStatus>empty()).proxy();
    node.seams.replace(
        ContainerRuntime::createContainer,
        (runtime, sandbox, container, attempt) -> {
          ContainerId created = runtime.createContainer(sandbox, container, attempt);
          inFlight.set(
              Optional.of(
                  RuntimeStatus.EMPTY
                      .with(runtime.podSandboxStatus(sandbox).orElseThrow())
                      .with(runtime.containerStatus(created).orElseThrow())));
          return created;
        });
    Runnable deliver =
        () ->
            inFlight
                .get()
                .ifPresent(
                    event -> {
                      inFlight.set(Optional.empty());
                      node.cache.proxy().set(pod, event, true);
                      node.wake(new WorkerStep(pod));
                    });
    node.actor(name, name, deliver).periodic().atomic();
    node.narrate(
        name,
        step ->
            !step.writes()
                ? ""
                : step.event().actor().equals(name)
                    ? "delivers the event that a container was created, stamped with the present time"
                    : "");
  }

  private static void carriesNoAddressOver(ExploredNode node) {
    node.seams.replace(
        StatusStore::setPodStatus,
        (statuses, uid, seen) -> {
          if (seen.runtime().sandboxes().stream().anyMatch(sandbox -> sandbox.ip().isPresent())) {
            return statuses.setPodStatus(uid, seen);
          }
          statuses
              .get(uid)
              .ifPresent(stored -> statuses.addPod(Kubelet134.withoutAddress(stored.pod())));
          statuses.setPodStatus(
              uid,
              new Observation(
                  seen.runtime(),
                  Optional.empty(),
                  seen.startErrors(),
                  seen.deleting(),
                  seen.ending()));
          return true;
        });
  }
}
