package dev.podrace.spec.history;

import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import java.util.List;
import java.util.Optional;

/** One pod from its creation, for a watcher. */
public record HistoryScenario(
    PodManifest manifest, int budget, List<Disturbance> disturbances, Profile profile) {
  /** The budget unless the user names another. */
  public static final int USUAL_BUDGET = 2;

  /** All that can change what a watcher sees. */
  public static final List<Disturbance> ALL =
      List.of(
          Disturbance.DELETION,
          Disturbance.FORCE_DELETION,
          Disturbance.CLEAN_EXIT,
          Disturbance.CRASH,
          Disturbance.PROBE_FAILURE,
          Disturbance.READINESS_RECOVERY,
          Disturbance.IGNORED_STOP,
          Disturbance.SANDBOX_LOSS,
          Disturbance.KUBELET_RESTART,
          Disturbance.RUNTIME_FAULT,
          Disturbance.MISSING_IMAGE,
          Disturbance.HOOK_FAILURE,
          Disturbance.GATE_CHANGE);

  private static final int PULLS = 2;

  /** Drops what makes no difference, so that equal scenarios are explored once. */
  public HistoryScenario {
    manifest =
        PodManifest.of(manifest.name().name(), WatchedNode.untimed(manifest.spec()))
            .withFinalizers(manifest.finalizers());
    disturbances = disturbances.stream().sorted().distinct().toList();
  }

  NodeScenario.Built build() {
    NodeScenario scenario =
        WatchedNode.scenario()
            .with(Grain.PROMPT_STATUS)
            .pod(manifest)
            .allow(budget, disturbances.toArray(Disturbance[]::new))
            .extend(HistoryScenario::limitPulls)
            .bound("an image that is missing is pulled twice, and then backs off for ever")
            .bound("the node has room for the pod");
    return profile
        .applyTo(profile == Profile.SHIPPED ? scenario : scenario.extend(ContainerCollector::addTo))
        .buildNode(Effort.DEFAULT);
  }

  /** Otherwise the reason would go back and forth without end. */
  public static void limitPulls(ExploredNode node) {
    node.decorators.replace(
        BackOffs.class,
        "endWait",
        (backOffs, call, original) -> {
          PodUid pod = call.argument(0, PodUid.class);
          String container = call.argument(1, String.class);
          boolean spent =
              backOffs.isPullWaiting(pod, container)
                  && Optional.ofNullable(backOffs.snapshot().get(pod))
                      .map(known -> known.failedStarts().get(container))
                      .filter(failed -> failed.pullLevel() >= PULLS)
                      .isPresent();
          return spent ? false : original.get();
        });
  }
}
