package dev.podrace.spec.node;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.spec.check.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The scenario of {@code podrace check -f}: every rule on one pod, with any two disturbances. */
public final class UserPod {
  /** Init containers count. With more, the cast would not fit into the explorer. */
  public static final int MAX_CONTAINERS = 6;

  private static final int BUDGET = 2;

  private UserPod() {}

  /** Returns the scenario for this pod, at the finest grain that its size allows. */
  public static Scenario scenario(PodManifest manifest) {
    return effort -> scenario(manifest, effort.budgetFor(BUDGET)).build(effort);
  }

  private static Scenario scenario(PodManifest manifest, int budget) {
    List<Container> containers = manifest.spec().allContainers();
    boolean fullGrain = containers.size() == 1 && containers.get(0).probes().isEmpty();
    int threshold = containers.size() == 1 ? Probe.DEFAULT.failureThreshold() : 1;
    PodManifest capped = withProbes(manifest, probe -> capped(probe, threshold));
    NodeScenario scenario =
        new NodeScenario("The pod " + manifest.name() + " has just been bound to the node.")
            .pod(withProbes(capped, UserPod::undelayed))
            .allow(BUDGET, disturbances(manifest.spec(), budget))
            .bound("the node has room for the pod")
            .extend(Goals::podBecomesReady);
    if (!capped.equals(manifest)) {
      scenario = scenario.bound("probe thresholds above " + threshold + " count as " + threshold);
    }
    if (containers.stream()
        .flatMap(each -> each.probes().values().stream())
        .anyMatch(probe -> !probe.initialDelay().isZero())) {
      scenario = scenario.bound("a probe may run at any time, even within its initial delay");
    }
    return fullGrain
        ? scenario
        : scenario.with(Grain.ATOMIC_RELIST, Grain.ATOMIC_STATUS_WRITE, Grain.ATOMIC_PROBES);
  }

  private static Disturbance[] disturbances(PodSpec spec, int budget) {
    // Under Always no restart depends on the code, and a stop signal gives an exit with 0 anyway.
    boolean codeMatters =
        spec.restartPolicy() != RestartPolicy.ALWAYS || spec.allContainers().size() == 1;
    // A lost sandbox replays the pod's whole start, which gives more states than all else together.
    boolean sandboxMayDie = spec.allContainers().size() <= 2 || budget <= 1;
    return Stream.of(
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
        .filter(kind -> codeMatters || kind != Disturbance.CLEAN_EXIT)
        .filter(kind -> sandboxMayDie || kind != Disturbance.SANDBOX_LOSS)
        .toArray(Disturbance[]::new);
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
    PodSpec spec = manifest.spec();
    return new PodManifest(
        manifest.name(),
        manifest.labels(),
        new PodSpec(
            spec.initContainers().stream().map(changeAll).toList(),
            spec.containers().stream().map(changeAll).toList(),
            spec.restartPolicy(),
            spec.terminationGracePeriod(),
            spec.hostNetwork(),
            spec.volumes()));
  }
}
