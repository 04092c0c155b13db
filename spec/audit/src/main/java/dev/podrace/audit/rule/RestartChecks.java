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
  /** The containers that were given a new image, which runs them again under any policy. */
  private final Set<String> replaced = new HashSet<>();

  /** Those of which the kubelet has lost sight, and which it may therefore start again. */
  private final Set<String> lost = new HashSet<>();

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
      if (hasNewImage(spec, before)) {
        replaced.add(spec.name());
      }
      if (container.state().isLost() || container.lastState().isLost()) {
        lost.add(spec.name());
      }
      // A pod that may restart at all gets a new sandbox when it needs one, and runs its init
      // containers again in it.
      boolean mayRunInitAgain = spec.init() && !now.spec().restartPolicy().equals("Never");
      if (replaced.contains(spec.name()) || mayRunInitAgain) {
        continue;
      }
      if (policy.equals("Never") && hasRun(container)) {
        PodUpdate earlier = lastRun.put(spec.name(), now);
        if (earlier != null && before != null && !now.startsAnewAfter(earlier)) {
          compareRuns(container, earlier, now, report);
        }
      }
      if (lost.contains(spec.name())) {
        continue;
      }
      if (before != null) {
        compare(policy, container, before, now, report);
      }
      if (policy.equals("Never")
          && hasRun(container)
          && container.lastState().isExit()
          && container.restartCount() > 0) {
        ranAgain(container, report, now);
      }
    }
  }

  private void compareRuns(
      WatchedContainer container, PodUpdate earlier, PodUpdate now, Reporter report) {
    WatchedContainer was = earlier.status().container(container.name());
    if (was == null || was.containerId().equals(container.containerId())) {
      return;
    }
    if (lost.contains(container.name()) || followsALoss(was, container)) {
      lost.add(container.name());
      report.known(
          WatchRule.NEVER_MEANS_ONCE,
          container.name(),
          "container "
              + container.name()
              + " was lost, and runs a second time under the restart policy Never",
          Precedent.VANISHED_CONTAINER_RUNS_AGAIN,
          earlier,
          now);
    } else {
      ranAgain(container, report, earlier, now);
    }
  }

  /** A counted restart with no last state follows a loss, whose update a watch may have skipped. */
  private static boolean followsALoss(WatchedContainer was, WatchedContainer now) {
    return was.isRunning()
        && now.restartCount() > was.restartCount()
        && now.lastState().kind() == WatchedContainer.Kind.NONE;
  }

  private static void ephemeralContainers(PodUpdate before, PodUpdate now, Reporter report) {
    for (WatchedContainer was : before.status().ephemeralContainerStatuses()) {
      for (WatchedContainer container : now.status().ephemeralContainerStatuses()) {
        if (container.name().equals(was.name())
            && hasRun(was)
            && hasRun(container)
            && !container.containerId().equals(was.containerId())) {
          String message = "ephemeral container " + was.name() + " runs a second time";
          Precedent like = Precedent.EPHEMERAL_CONTAINER_RUNS_AGAIN;
          // The kubelets that do so when a record is gone count the restart.
          if (container.restartCount() > was.restartCount()) {
            report.known(WatchRule.NEVER_MEANS_ONCE, was.name(), message, like, before, now);
          } else {
            report.violation(WatchRule.NEVER_MEANS_ONCE, was.name(), message, like, before, now);
          }
        }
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
