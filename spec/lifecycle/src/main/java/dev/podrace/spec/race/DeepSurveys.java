package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FAILED_CALL;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;

import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Grain;
import java.util.List;

/** Two pods with a deletion, a fault and a kubelet restart. The benchmarks share their parts. */
public final class DeepSurveys {
  private DeepSurveys() {}

  static List<Survey> all() {
    return List.of(
        // With one disturbance more, as in a deep check, this has all three.
        new Survey(
            "two-running-pods",
            "Two running pods, at full grain",
            runningPods().allow(1, DELETION).allow(1, FAILED_CALL, KUBELET_RESTART)),
        new Survey(
            "two-new-pods",
            "Two pods that start side by side",
            coarse(newPods()).allow(1, DELETION, FAILED_CALL, KUBELET_RESTART)));
  }

  /** Returns two pods from creation, at full grain and with no disturbance. */
  public static NodeScenario newPods() {
    return twoPods("The pods web and db have just been bound to the node.");
  }

  /** Returns two running pods, at full grain and with no disturbance. */
  public static NodeScenario runningPods() {
    return twoPods("The pods web and db run.").fromRunningPods();
  }

  /** Makes the relist, the status writers and the sync loop atomic. */
  public static NodeScenario coarse(NodeScenario pods) {
    return pods.with(Grain.ATOMIC_RELIST, Grain.ATOMIC_STATUS_WRITE, Grain.ATOMIC_SYNC_LOOP);
  }

  private static NodeScenario twoPods(String setting) {
    return new NodeScenario(setting)
        .pod(Pods.web())
        .pod(PodManifest.of("db", PodSpec.of(Pods.APP)))
        .goals(Goals::podBecomesReady);
  }
}
