package dev.podrace.audit.rule;

/** What no later version of a pod may take back, however many versions lie between the two. */
final class HistoryChecks {
  private static final WatchRule RULE = WatchRule.HISTORY_IS_KEPT;

  private HistoryChecks() {}

  static void check(PodUpdate before, PodUpdate now, Reporter report) {
    if (before.status().isTerminal()) {
      terminalPod(before, now, report);
    }
    if (before.status().phase().equals("Running")
        && Stall.isPendingThoughUp(now)
        && before.status().hasSameInstances(now.status())) {
      report.violation(
          WatchRule.PHASE_MATCHES_CONTAINERS,
          "",
          "the phase goes back to Pending although every container runs on",
          null,
          before,
          now);
    }
    for (WatchedContainer container : now.status().allContainers()) {
      WatchedContainer was = before.status().container(container.name());
      if (was == null) {
        continue;
      }
      // A static pod can begin a new life under the same mirror pod. And the restart that is
      // counted for a container that the kubelet has lost sight of is only a guess.
      boolean mayFall = now.metadata().mirror() || (!was.isRunning() && was.lastState().isLost());
      if (container.restartCount() < was.restartCount() && !mayFall) {
        String subject = "restartCount of " + container.name();
        String message =
            "the restart count of container %s falls from %s to %s"
                .formatted(container.name(), was.restartCount(), container.restartCount());
        if (isPurged(container, was, now)) {
          report.known(
              RULE,
              subject,
              message + ", as in a new sandbox",
              Precedent.INIT_RESTART_COUNT_FALLS,
              before,
              now);
        } else {
          report.violation(RULE, subject, message, null, before, now);
        }
      }
      if (staysRunning(was, container)
          && Boolean.TRUE.equals(was.started())
          && container.isNotStarted()) {
        report.known(
            WatchRule.UNREADY_HAS_A_CAUSE,
            container.name(),
            "container "
                + container.name()
                + " is no longer started although it runs on, as after a kubelet restart",
            Precedent.READY_FLIPS_ON_RESTART,
            before,
            now);
      }
    }
  }

  /** The first init container is started from the records as they were before the purge. */
  private static boolean isPurged(WatchedContainer container, WatchedContainer was, PodUpdate now) {
    return now.spec().initContainers().stream()
            .skip(1)
            .anyMatch(init -> init.name().equals(container.name()))
        && !container.containerId().equals(was.containerId());
  }

  private static boolean staysRunning(WatchedContainer was, WatchedContainer now) {
    return was.isRunning() && now.isRunning() && was.isSameInstance(now);
  }

  private static void terminalPod(PodUpdate before, PodUpdate now, Reporter report) {
    String was = before.status().phase();
    String phase = now.status().phase();
    if (phase.equals(was)) {
      if (!now.metadata().mirror()
          && !before.status().podIp().isEmpty()
          && now.status().podIp().isEmpty()) {
        report.known(
            RULE,
            "podIP",
            "the finished pod loses its IP, as after a kubelet restart",
            Precedent.ADDRESS_LOST_ON_RESTART,
            before,
            now);
      }
    } else if (!phase.isEmpty()
        && !OtherWriters.failedByCollector(before)
        && !beginsNewLife(before, now)) {
      report.violation(
          RULE,
          "phase",
          "the phase goes from " + was + " to " + phase,
          Precedent.FAILED_BECOMES_SUCCEEDED,
          before,
          now);
    }
  }

  /** A manifest that is put back runs again, and none of its containers is one of the old ones. */
  private static boolean beginsNewLife(PodUpdate before, PodUpdate now) {
    return now.metadata().mirror()
        && now.status().containerStatuses().stream()
            .allMatch(
                container -> {
                  WatchedContainer was = before.status().container(container.name());
                  return was == null || !was.containerId().equals(container.containerId());
                });
  }
}
