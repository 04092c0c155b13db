package dev.podrace.audit.rule;

import java.util.List;

/** What a terminal phase promises about the rest of the same status. */
final class TerminalChecks {
  private TerminalChecks() {}

  static void check(PodUpdate update, Reporter report) {
    if (update.status().isTerminal() && !OtherWriters.failedByCollector(update)) {
      isNotReady(update, report);
      isStopped(update, report);
      outcomeIsObserved(update, report);
    }
  }

  private static void isNotReady(PodUpdate update, Reporter report) {
    WatchedStatus status = update.status();
    for (String type : List.of("Ready", "ContainersReady")) {
      if (status.condition(type).isTrue()) {
        report.violation(
            WatchRule.TERMINAL_IS_NOT_READY,
            "",
            "the phase is " + status.phase() + " while " + type + " is True",
            update.metadata().mirror() && status.phase().equals("Succeeded")
                ? Precedent.SUCCEEDED_BUT_READY_INSTALLER
                : Precedent.TERMINAL_BUT_READY,
            update);
      }
    }
  }

  private static void isStopped(PodUpdate update, Reporter report) {
    WatchedStatus status = update.status();
    for (WatchedContainer container : status.allContainers()) {
      if (!container.isRunning()) {
        continue;
      }
      String message =
          "the phase is " + status.phase() + " while container " + container.name() + " is running";
      Precedent like = Precedent.TERMINAL_PHASE_BEFORE_STOP;
      // Kubelet 1.34 holds the phase back until the containers stop, but not for a static pod that
      // it fails itself, as for an active deadline.
      // And a slow write can pair a deadline's first status with a phase that was let out since.
      boolean lateWrite =
          status.reason().equals("DeadlineExceeded")
              && status.condition("Ready").reason().equals("PodFailed");
      if (lateWrite || (update.metadata().mirror() && !status.reason().isEmpty())) {
        report.known(WatchRule.TERMINAL_MEANS_STOPPED, "", message, like, update);
      } else {
        report.violation(WatchRule.TERMINAL_MEANS_STOPPED, "", message, like, update);
      }
    }
  }

  private static void outcomeIsObserved(PodUpdate update, Reporter report) {
    if (!update.status().phase().equals("Succeeded")) {
      return;
    }
    for (WatchedContainer container : update.status().containerStatuses()) {
      if (container.state().isExit() && container.state().exitCode() != 0) {
        report.violation(
            WatchRule.OUTCOME_IS_OBSERVED,
            "",
            "the phase is Succeeded although container %s exited with %s"
                .formatted(container.name(), container.state().exitCode()),
            Precedent.FAILED_BECOMES_SUCCEEDED,
            update);
      }
    }
  }
}
