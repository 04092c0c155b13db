package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.VOLUME_FAULT;

import dev.podrace.explorer.Allowance;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.volume.VolumeOperation;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.spec.rule.ContainerRules;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Substitute;
import java.util.List;

/** Races between what the volume manager believes and what is mounted. */
final class VolumeRaces {
  private static final PodSpec WITH_VOLUME = PodSpec.of(Pods.APP).withVolumes("data");

  private VolumeRaces() {}

  static List<Race> all() {
    return List.of(volumeLeakAfterRestart(), failedUnmountAssumedMounted());
  }

  static Race volumeLeakAfterRestart() {
    Races.Entry entry =
        new Races.Entry(
            "volume-leak-after-restart",
            "A pod that is deleted across a kubelet restart keeps its volume for ever",
            List.of(60645, 75345, 75458),
            "A pod is deleted while the kubelet is down. After the restart its volume is in the"
                + " desired state, so it is not rebuilt from disk: it will be mounted again anyway."
                + " But the pod is terminating, and its volume is dropped before that. Nothing knows"
                + " of the mount, so nothing unmounts it.",
            "All that is on disk is taken over, as uncertain, before any pod is said to have"
                + " nothing mounted.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, with a volume.")
            .coarse()
            .pod(Pods.web(WITH_VOLUME))
            .withVolumeDriver()
            .fromRunningPods()
            .allow(1, DELETION)
            .allow(1, KUBELET_RESTART)
            .allow(1, VOLUME_FAULT)
            .goals(Goals::podIsCleanedUp);
    Substitute skipsWhatIsDesired =
        node ->
            node.seams.replace(
                VolumeDriver::listMounts,
                (driver) ->
                    node.api.proxy().listPods().isEmpty() ? driver.listMounts() : List.of());
    return Races.onNode(entry, ProgressRules.NOTHING_IS_LEFT, shipped, skipsWhatIsDesired);
  }

  static Race failedUnmountAssumedMounted() {
    Races.Entry entry =
        new Races.Entry(
            "failed-unmount-assumed-mounted",
            "A pod starts on a volume that an unmount has taken away",
            List.of(85248, 86360, 100183),
            "The call that unstages a volume times out, and the driver completes it all the"
                + " same. The kubelet still has the volume as staged. When a new pod wants it, it is"
                + " published without being staged, and the pod starts on an empty directory.",
            "A mount is uncertain from the start of any call until one succeeds. It needs a"
                + " full set-up before use, and a full teardown before it is forgotten.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, with a volume that a later pod will want too.")
            .coarse()
            .with(Grain.ATOMIC_SYNC_LOOP)
            .pod(Pods.web(WITH_VOLUME))
            .laterPod(PodManifest.of("next", WITH_VOLUME))
            .withVolumeDriver()
            .fromRunningPods()
            .allow(1, FORCE_DELETION)
            .allow(
                1,
                "a further pod bound to the node, once the first has stopped",
                VolumeRaces::nextPodArrives)
            .allow(1, VOLUME_FAULT)
            .goals(Goals::lastPodRuns);
    return Races.onNode(
        entry, ContainerRules.VOLUMES_WHILE_RUNNING, shipped, VolumeRaces::assumesNoEffect);
  }

  private static void nextPodArrives(ExploredNode node, Allowance limit) {
    Runnable create =
        () -> {
          if (!node.workers.proxy().couldHaveRunningContainers(node.pods.get(0).uid())) {
            node.api.proxy().createPod(node.pods.get(1).manifest());
          }
        };
    node.disturbance(Cast.USER, "create the next pod", create, limit, node.model.allowance(1));
  }

  private static void assumesNoEffect(ExploredNode node) {
    node.seams.replace(
        VolumeStates::finish,
        (states, operation, succeeded) -> {
          boolean failedUnmount = !operation.mounting() && !succeeded;
          return failedUnmount
              ? states.finish(new VolumeOperation(operation.mount(), true), true)
              : states.finish(operation, succeeded);
        });
  }
}
