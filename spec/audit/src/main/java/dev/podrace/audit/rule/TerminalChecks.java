package dev.podrace.audit.rule;

import java.util.List;
import java.util.Set;

/** What a terminal phase promises about the rest of the same status. */
final class TerminalChecks {
  /**
   * The reasons that a kubelet gives a pod that it has ended, besides those that begin with OutOf.
   */
  private static final Set<String> ENDINGS =
      Set.of(
          "Evicted",
          "Preempting",
          "Terminated",
          "Shutdown",
          "NodeShutdown",
          "DeadlineExceeded",
          "NodeAffinity",
          "UnexpectedAdmissionError");

  private TerminalChecks() {}

  static void check(PodUpdate update, Reporter report) {
    if (update.status().isTerminal() && !OtherWriters.failedByCollector(update)) {
      isNotReady(update, report);
      isStopped(update, report);
      outcomeIsObserved(update, report);
    }
    WatchedStatus status = update.status();
    if (List.of("Pending", "Running").contains(status.phase())
        && (ENDINGS.contains(status.reason()) || status.reason().startsWith("OutOf"))) {
      report.violation(
          WatchRule.ENDED_POD_IS_TERMINAL,
          "",
          "the kubelet has ended the pod with the reason %s, but its phase is %s, so it can run again"
              .formatted(status.reason(), status.phase()),
          null,
          update);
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
      // A slow write can pair a killer's first status with a phase that was let out since.
      boolean lateWrite =
          status.reason().equals("DeadlineExceeded")
              && status.condition("Ready").reason().equals("PodFailed");
      WatchRule rule = WatchRule.TERMINAL_MEANS_STOPPED;
      if (update.metadata().mirror()) {
        report.known(rule, "", message, Precedent.MIRROR_TERMINAL_BEFORE_STOP, update);
      } else if (lateWrite) {
        report.known(rule, "", message, Precedent.END_PUBLISHED_EARLY, update);
      } else {
        report.violation(rule, "", message, Precedent.TERMINAL_PHASE_BEFORE_STOP, update);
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
