package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_EDIT;

import dev.podrace.model.pod.PodPhase;
import dev.podrace.spec.release.Trait;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.StatusRules;
import dev.podrace.spec.scenario.NodeScenario;
import java.util.List;

/** Races of static pods that real kubelets have shown in the lab. */
final class MirrorRaces {
  private MirrorRaces() {}

  static List<Race> all() {
    return List.of(terminalBeforeStop(), getsSuccessorsStatus(), overlapAfterRestart());
  }

  static Race terminalBeforeStop() {
    Races.Entry entry =
        new Races.Entry(
            "mirror-terminal-before-stop",
            "A mirror pod is Failed while its containers still run",
            List.of(),
            "The status writer holds a terminal phase back while the pod could have running containers. It asks by the UID of the API's object, and no worker has a mirror pod's UID. So when a static pod's init container fails for good, Failed is published while its sidecar runs.",
            "The stored status itself says whether its pod has stopped, so no UID has to be translated.");
    NodeScenario shipped =
        new NodeScenario(
                "The manifest of the static job web, with a sidecar and then an init container, has just been written.")
            .coarse()
            .staticPod(Pods.web(Pods.JOB.withInitContainers(Pods.PROXY, Pods.INIT)))
            .allow(1, CRASH)
            .goals(Goals.shows("a failed pod", status -> status.phase() == PodPhase.FAILED));
    return Races.onNode(
        entry,
        StatusRules.TERMINAL_MEANS_STOPPED,
        shipped,
        Trait.MIRROR_TERMINAL_BEFORE_STOP::install);
  }

  static Race getsSuccessorsStatus() {
    Races.Entry entry =
        new Races.Entry(
            "mirror-gets-successors-status",
            "An old mirror pod shows the containers of the static pod's next version",
            List.of(116725),
            "A static pod's manifest changes. The kubelet pairs a mirror pod with the static pod of the same name, and does not compare their hashes. So until the old mirror pod is deleted, the status writer takes it for the new version's, and puts the new containers and IP beside the old spec.",
            "The writer compares the mirror pod's own hash with the static pod's UID, and waits for the new mirror pod.");
    return Races.onNode(
        entry,
        StatusRules.STATUS_IS_THE_PODS_OWN,
        edited(),
        Trait.MIRROR_GETS_SUCCESSORS_STATUS::install);
  }

  static Race overlapAfterRestart() {
    Races.Entry entry =
        new Races.Entry(
            "static-overlap-after-restart",
            "After a kubelet restart, two versions of a static pod run side by side",
            List.of(112814, 42061),
            "A static pod's manifest changes while the kubelet is down. The queue that keeps versions apart was in memory, and the old version is now known only from the runtime. The new one starts at once, and both run until housekeeping kills the old one as an orphan.",
            "An orphan takes its name's slot before any new pod is added.");
    return Races.onNode(
        entry,
        ContainerRules.ONE_STATIC_POD_PER_NAME,
        edited(),
        Trait.STATIC_OVERLAP_AFTER_RESTART::install);
  }

  private static NodeScenario edited() {
    return new NodeScenario("The static pod web runs.")
        .coarse()
        .staticPod(Pods.revision(1))
        .staticPod(Pods.revision(2))
        .fromRunningPods()
        .allow(1, MANIFEST_EDIT)
        .allow(1, KUBELET_RESTART)
        .goals(Goals::lastPodRuns);
  }
}
