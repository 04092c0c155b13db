package dev.podrace.audit.rule;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Restarts that the policy forbids. A restart count alone proves none: the kubelet also counts a
 * container that it lost sight of, or that was created but never started.
 */
final class RestartChecks {
  /** The containers that were lost or given a new image, which runs them again under any policy. */
  private final Set<String> excused = new HashSet<>();

  /**
   * By container, the last update that showed a run of it. Those in between may show it waiting.
   */
  private final Map<String, PodUpdate> lastRun = new HashMap<>();

  void check(@Nullable PodUpdate before, PodUpdate now, Reporter report) {
    if (before != null) {
      ephemeralContainers(before, now, report);
    }
    List<WatchedSpec.Container> specs = now.spec().allContainers();
    // One container's rules can restart the others too.
    if (now.metadata().mirror()
        || specs.stream().anyMatch(WatchedSpec.Container::hasRestartPolicyRules)) {
      return;
    }
    for (WatchedSpec.Container spec : specs) {
      String policy =
          spec.restartPolicy().isEmpty() ? now.spec().restartPolicy() : spec.restartPolicy();
      WatchedContainer container = now.status().container(spec.name());
      if (container == null || policy.equals("Always")) {
        continue;
      }
      if (container.state().isLost()
          || container.lastState().isLost()
          || hasNewImage(spec, before)) {
        excused.add(spec.name());
      }
      // A pod that may restart at all gets a new sandbox when it needs one, and runs its init
      // containers again in it.
      boolean mayRunInitAgain = spec.init() && !now.spec().restartPolicy().equals("Never");
      if (excused.contains(spec.name()) || mayRunInitAgain) {
        continue;
      }
      if (before != null) {
        compare(policy, container, before, now, report);
      }
      if (policy.equals("Never") && hasRun(container)) {
        PodUpdate earlier = lastRun.put(spec.name(), now);
        if (earlier != null && before != null && !now.startsAnewAfter(earlier)) {
          compare(policy, container, earlier, now, report);
        }
      }
      if (policy.equals("Never")
          && hasRun(container)
          && container.lastState().isExit()
          && container.restartCount() > 0) {
        ranAgain(container, report, now);
      }
    }
  }

  private static void ephemeralContainers(PodUpdate before, PodUpdate now, Reporter report) {
    for (WatchedContainer was : before.status().ephemeralContainerStatuses()) {
      if (hasRun(was)
          && now.status().ephemeralContainerStatuses().stream()
              .anyMatch(
                  each ->
                      each.name().equals(was.name())
                          && hasRun(each)
                          && !each.containerId().equals(was.containerId()))) {
        report.violation(
            WatchRule.NEVER_MEANS_ONCE,
            was.name(),
            "ephemeral container " + was.name() + " runs a second time",
            null,
            before,
            now);
      }
    }
  }

  private static void compare(
      String policy, WatchedContainer container, PodUpdate before, PodUpdate now, Reporter report) {
    WatchedContainer was = before.status().container(container.name());
    if (was == null || !hasRun(was)) {
      return;
    }
    boolean never = policy.equals("Never");
    if (never && hasRun(container) && !was.isSameInstance(container)) {
      ranAgain(container, report, before, now);
      return;
    }
    // Only an exit that was published is final. A container that the kubelet kills and replaces
    // in one sync shows an exit with 0 as its last state, also under OnFailure.
    int code = was.state().exitCode();
    boolean isFinal = was.state().isExit() && (never || code == 0);
    boolean stands =
        container.state().isExit()
            && container.state().exitCode() == code
            && was.isSameInstance(container);
    if (isFinal && !stands) {
      report.violation(
          WatchRule.HISTORY_IS_KEPT,
          "exit of " + container.name(),
          "container %s exited with %s, which is final under the restart policy %s, but %s"
              .formatted(
                  container.name(),
                  code,
                  policy,
                  container.restartCount() > was.restartCount()
                      ? "was restarted"
                      : "is now " + Evidence.describe(container.state())),
          null,
          before,
          now);
    }
  }

  private static void ranAgain(WatchedContainer container, Reporter report, PodUpdate... updates) {
    report.violation(
        WatchRule.NEVER_MEANS_ONCE,
        container.name(),
        "container " + container.name() + " runs a second time under the restart policy Never",
        null,
        updates);
  }

  /** Old kubelets make up an exit, with no ID, for a container of a deleted pod. */
  private static boolean hasRun(WatchedContainer container) {
    return container.isRunning()
        || (container.state().isExit() && !container.containerId().isEmpty());
  }

  private static boolean hasNewImage(WatchedSpec.Container spec, @Nullable PodUpdate before) {
    return before != null
        && before.spec().allContainers().stream()
            .anyMatch(old -> old.name().equals(spec.name()) && !old.image().equals(spec.image()));
  }
}
