package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.POD_CREATION;

import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.worker.ConfiguredPod;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.rule.AdmissionRules;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ReportingRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Substitute;
import java.util.List;
import java.util.function.Predicate;

/** Races over which pods admission counts. */
final class AdmissionRaces {

  private AdmissionRaces() {}

  static List<Race> all() {
    return List.of(rejectedPodStillCounted(), admissionIgnoresForceDeleted());
  }

  static Race rejectedPodStillCounted() {
    Races.Entry entry =
        new Races.Entry(
            "rejected-pod-still-counted",
            "A pod that was refused gets the next one refused too",
            List.of(104817, 104560, 104577),
            "A pod that is too large is refused, and marked Failed locally. That status has not"
                + " come back from the API yet when the next pod is checked, so the refused one is"
                + " counted, and a pod that fits is refused as well.",
            "Admission counts the workers that could have running containers. A refused pod's"
                + " worker begins as terminated.");
    NodeScenario shipped =
        new NodeScenario("The pod huge has just been bound to a node that is too small for it.")
            .coarse()
            .pod(PodManifest.of("huge", PodSpec.of(Pods.APP.withRequests(new Resources(2_000, 0)))))
            .laterPod(Pods.web(Pods.large()))
            .capacity(Pods.ONE_CORE)
            .allow(1, POD_CREATION)
            .allow(1, KUBELET_RESTART)
            .goals(Goals.shows("a refused pod", status -> status.reason().equals("OutOfcpu")))
            .goals(Goals::lastPodRuns);
    Substitute goesByTheApisPhase =
        node -> counts(node, worker -> !worker.pod().status().phase().isTerminal());
    return Races.onNode(entry, AdmissionRules.REFUSAL_IS_FAIR, shipped, goesByTheApisPhase);
  }

  static Race admissionIgnoresForceDeleted() {
    Races.Entry entry =
        new Races.Entry(
            "admission-ignores-force-deleted",
            "A force-deleted pod's resources are given away while it still runs",
            List.of(104824),
            "A force deletion takes a pod out of config at once, while its containers are still"
                + " stopping. The next pod is checked against config alone, and is admitted to"
                + " resources that are in use.",
            "Admission counts what the workers hold, and after a restart the sandboxes that"
                + " have no worker yet.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs on a node with room for one pod.")
            .coarse()
            .pod(Pods.web(Pods.large()))
            .laterPod(PodManifest.of("next", Pods.large()))
            .capacity(Pods.ONE_CORE)
            .fromRunningPods()
            .allow(1, FORCE_DELETION)
            .allow(1, POD_CREATION)
            .allow(1, KUBELET_RESTART)
            .with(Grain.ATOMIC_SYNC_LOOP)
            .goals(
                Goals.sees(
                    "a pod is refused for one that has left the API",
                    node -> ReportingRules.events(node, PodEvent.Reason.OUT_OF_CPU),
                    (node, before) -> before.get(node.api).pods().size() == 1))
            .goals(Goals::lastPodRuns);
    Substitute goesByConfig = node -> counts(node, worker -> !worker.removed());
    return Races.onNode(entry, ContainerRules.WITHIN_CAPACITY, shipped, goesByConfig);
  }

  private static void counts(ExploredNode node, Predicate<ConfiguredPod> which) {
    node.seams.replace(
        PodWorkers::couldHaveRunningContainers,
        (workers, uid) -> workers.configOf(uid).filter(which).isPresent());
  }
}
