package dev.podrace.spec.scenario;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.ImageNames;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The scenario of {@code podrace check -f}: every rule on one pod, with any two disturbances. */
public final class UserPod {
  /** Init containers count. */
  public static final int MAX_CONTAINERS = 32;

  /** The usual number of disturbances for a user's pod. */
  public static final int BUDGET = 2;

  private static final List<Disturbance> DISTURBANCES =
      List.of(
          Disturbance.DELETION,
          Disturbance.FORCE_DELETION,
          Disturbance.CLEAN_EXIT,
          Disturbance.CRASH,
          Disturbance.PROBE_FAILURE,
          Disturbance.READINESS_RECOVERY,
          Disturbance.IGNORED_STOP,
          Disturbance.SANDBOX_LOSS,
          Disturbance.CONTAINER_REMOVAL,
          Disturbance.KUBELET_RESTART,
          Disturbance.NODE_REBOOT,
          Disturbance.WATCH_LAG,
          Disturbance.FAILED_CALL);

  private UserPod() {}

  /** Returns the scenario for this pod, at the finest grain that its size allows. */
  public static Scenario scenario(PodManifest manifest) {
    return scenario(manifest, UnaryOperator.identity());
  }

  /** Likewise, on another kubelet than the shipped one. */
  public static Scenario scenario(PodManifest manifest, UnaryOperator<NodeScenario> kubelet) {
    return effort -> kubelet.apply(onShipped(manifest)).build(effort);
  }

  private static NodeScenario onShipped(PodManifest manifest) {
    List<Container> containers = manifest.spec().allContainers();
    boolean fullGrain =
        containers.size() == 1
            && containers.get(0).probes().isEmpty()
            && particularTo(manifest).isEmpty()
            && manifest.spec().activeDeadline().isEmpty();
    int threshold = containers.size() == 1 ? Probe.DEFAULT.failureThreshold() : 1;
    PodManifest capped = withProbes(manifest, probe -> capped(probe, threshold));
    NodeScenario scenario =
        new NodeScenario("The pod " + manifest.name() + " has just been bound to the node.")
            .pod(runnable(withProbes(capped, UserPod::undelayed)))
            .allow(
                BUDGET,
                Lists.concat(DISTURBANCES, particularTo(manifest)).toArray(Disturbance[]::new))
            .with(Bound.given("the node has room for the pod, and has its images"))
            .extend(Goals::containersBecomeReady);
    if (!runnable(manifest).equals(manifest)) {
      scenario =
          scenario.with(
              Bound.given(
                  "every image's name counts as valid, and ephemeral containers are left out"));
    }
    if (!capped.equals(manifest)) {
      scenario =
          scenario.with(
              Bound.given(
                  threshold == 1
                      ? "a probe's verdict turns at its first contrary result, whatever its"
                          + " threshold"
                      : "probe thresholds above " + threshold + " count as " + threshold));
    }
    if (containers.stream()
        .flatMap(each -> each.probes().values().stream())
        .anyMatch(probe -> !probe.initialDelay().isZero())) {
      scenario =
          scenario.with(Bound.given("a probe may run at any time, even within its initial delay"));
    }
    return fullGrain
        ? scenario
        : scenario.with(Grain.ATOMIC_RELIST, Grain.ATOMIC_STATUS_WRITE, Grain.ATOMIC_PROBES);
  }

  private static List<Disturbance> particularTo(PodManifest manifest) {
    List<Container> containers = manifest.spec().allContainers();
    List<Disturbance> kinds = new ArrayList<>();
    if (containers.stream().anyMatch(each -> !each.hooks().isEmpty())) {
      kinds.add(Disturbance.HOOK_FAILURE);
    }
    if (containers.stream().anyMatch(each -> each.has(HookType.PRE_STOP))) {
      kinds.add(Disturbance.HOOK_OVERRUN);
    }
    if (containers.stream().anyMatch(each -> each.has(HookType.POST_START))) {
      kinds.add(Disturbance.ENDLESS_HOOK);
    }
    if (!manifest.spec().readinessGates().isEmpty()) {
      kinds.add(Disturbance.GATE_CHANGE);
    }
    if (!manifest.finalizers().isEmpty()) {
      kinds.add(Disturbance.FINALIZER_REMOVAL);
    }
    return kinds;
  }

  /** Each result that is counted multiplies the states, and only puts the verdict off. */
  private static Probe capped(Probe probe, int most) {
    return new Probe(
        probe.initialDelay(),
        probe.period(),
        Math.min(probe.successThreshold(), most),
        Math.min(probe.failureThreshold(), most));
  }

  private static Probe undelayed(Probe probe) {
    return new Probe(
        Duration.ZERO, probe.period(), probe.successThreshold(), probe.failureThreshold());
  }

  private static PodManifest withProbes(PodManifest manifest, UnaryOperator<Probe> change) {
    UnaryOperator<Container> changeAll =
        container -> {
          Container changed = container;
          for (Map.Entry<ProbeType, Probe> probe : container.probes().entrySet()) {
            changed = changed.withProbe(probe.getKey(), change.apply(probe.getValue()));
          }
          return changed;
        };
    return manifest.withSpec(manifest.spec().mapContainers(changeAll));
  }

  /**
   * A placeholder for an image would keep the pod from starting, and the rules would judge nothing.
   */
  private static PodManifest runnable(PodManifest manifest) {
    return manifest.withSpec(
        manifest
            .spec()
            .withEphemeralContainers(List.of())
            .mapContainers(
                each -> ImageNames.isValid(each.image()) ? each : each.withImage("example/image")));
  }
}
