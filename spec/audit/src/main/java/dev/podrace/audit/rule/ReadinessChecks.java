package dev.podrace.audit.rule;

import java.time.Instant;

/**
 * Whether readiness agrees with itself within one status. Ready=False needs no cause that a watch
 * can see, and Ready may trail a readiness gate.
 */
final class ReadinessChecks {
  private static final WatchRule RULE = WatchRule.READY_MATCHES_CONTAINERS;

  private ReadinessChecks() {}

  static void check(PodUpdate update, Reporter report) {
    WatchedStatus status = update.status();
    // A terminal pod that is ready breaks a rule of its own.
    if (status.isTerminal()) {
      return;
    }
    boolean ready = status.condition("Ready").isTrue();
    WatchedStatus.Condition containersReady = status.condition("ContainersReady");
    boolean allReady = !update.spec().containers().isEmpty();
    for (WatchedSpec.Container spec : update.spec().allContainers()) {
      if (spec.isOrdinaryInit()) {
        continue;
      }
      WatchedContainer container = status.container(spec.name());
      allReady &= container != null && container.ready();
      if (container != null && container.ready()) {
        readyContainer(spec, container, update, report);
        readyAfterDelay(spec, container, update, report);
      } else if (container != null && (ready || containersReady.isTrue())) {
        String type = ready ? "Ready" : "ContainersReady";
        contradiction(
            type + " is True while container " + spec.name() + " is not ready", update, report);
      }
    }
    if (ready && containersReady.isFalse()) {
      contradiction("Ready is True while ContainersReady is False", update, report);
    }
    // A pod that is about to fail has another reason.
    if (allReady
        && containersReady.isFalse()
        && containersReady.reason().equals("ContainersNotReady")) {
      contradiction("ContainersReady is False although every container is ready", update, report);
    }
  }

  private static void readyAfterDelay(
      WatchedSpec.Container spec, WatchedContainer container, PodUpdate update, Reporter report) {
    WatchedSpec.Probe probe = spec.readinessProbe();
    WatchedStatus.Condition condition = update.status().condition("ContainersReady");
    Instant started = container.state().startedAt();
    Instant ready = condition.lastTransitionTime();
    if (probe == null || !condition.isTrue() || started == null || ready == null) {
      return;
    }
    // A transition before the start is an earlier instance's.
    long after = Times.seconds(started, ready);
    if (after >= 0 && after + Times.SLACK_SECONDS < probe.initialDelaySeconds()) {
      report.known(
          WatchRule.VERDICTS_ARE_EARNED,
          spec.name(),
          "container %s is ready %s s after its start, but is first probed after %s s"
              .formatted(spec.name(), after, probe.initialDelaySeconds()),
          Precedent.READY_BEFORE_PROBE_WORKERS,
          update);
    }
  }

  private static void contradiction(String message, PodUpdate update, Reporter report) {
    report.violation(RULE, "", message, null, update);
  }

  private static void readyContainer(
      WatchedSpec.Container spec, WatchedContainer container, PodUpdate update, Reporter report) {
    String isReady = "container " + spec.name() + " is ready";
    if (!container.isRunning()) {
      // An init container that has exited with 0 is ready, and early kubelets held that of
      // sidecars.
      boolean finishedInit =
          spec.init() && container.state().isExit() && container.state().exitCode() == 0;
      if (!finishedInit && !container.state().isLost()) {
        String message = isReady + " while it is " + Evidence.describe(container.state());
        report.violation(RULE, spec.name(), message, null, update);
      }
    } else if (container.isNotStarted() && spec.startupProbe() != null) {
      String message =
          isReady + " while its startup probe has no verdict, as after a kubelet restart";
      report.known(RULE, spec.name(), message, Precedent.READY_BEFORE_PROBE_WORKERS, update);
    } else if (container.isNotStarted()) {
      report.violation(RULE, spec.name(), isReady + " but not started", null, update);
    }
  }
}
