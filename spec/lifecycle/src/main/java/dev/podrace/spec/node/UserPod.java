package dev.podrace.spec.node;

import dev.podrace.model.pod.PodManifest;
import dev.podrace.spec.check.Scenario;

/** The scenario of {@code podrace check -f}: every rule on one pod, with any two disturbances. */
public final class UserPod {
  /** Init containers count. With more, the cast would not fit into the explorer. */
  public static final int MAX_CONTAINERS = 6;

  private UserPod() {}

  /** Returns the scenario for this pod, at the finest grain that its size allows. */
  public static Scenario scenario(PodManifest manifest) {
    NodeScenario scenario =
        new NodeScenario("The pod " + manifest.name() + " has just been bound to the node.")
            .pod(manifest)
            .allow(
                2,
                Disturbance.DELETION,
                Disturbance.FORCE_DELETION,
                Disturbance.CLEAN_EXIT,
                Disturbance.CRASH,
                Disturbance.PROBE_FAILURE,
                Disturbance.READINESS_RECOVERY,
                Disturbance.IGNORED_STOP,
                Disturbance.SANDBOX_LOSS,
                Disturbance.KUBELET_RESTART,
                Disturbance.FAILED_CALL)
            .goals(Goals::podBecomesReady);
    return scenario.with(Grain.ATOMIC_RELIST, Grain.ATOMIC_STATUS_WRITE, Grain.ATOMIC_PROBES);
  }
}
