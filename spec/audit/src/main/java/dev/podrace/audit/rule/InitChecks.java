package dev.podrace.audit.rule;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether one status shows the containers in their order. Only a running container proves anything:
 * one that has exited may be of an earlier sandbox, whose init containers now run again.
 */
final class InitChecks {
  private static final WatchRule RULE = WatchRule.INIT_BEFORE_APP;

  private InitChecks() {}

  static void check(PodUpdate update, Reporter report) {
    if (update.spec().initContainers().isEmpty() || update.status().isTerminal()) {
      return;
    }
    List<WatchedSpec.Container> specs = update.spec().allContainers();
    List<@Nullable WatchedContainer> statuses = new ArrayList<>();
    specs.forEach(spec -> statuses.add(update.status().container(spec.name())));
    for (int ahead = 0; ahead < update.spec().initContainers().size(); ahead++) {
      WatchedContainer init = statuses.get(ahead);
      // A static pod's status is kept only in the kubelet's memory, so after a restart an init
      // container whose record was collected looks as if it had never run.
      if (init == null || (update.metadata().mirror() && init.neverRan())) {
        continue;
      }
      for (WatchedContainer behind : statuses.subList(ahead + 1, statuses.size())) {
        if (behind != null && behind.isRunning()) {
          order(specs.get(ahead), init, behind, update, report);
        }
      }
      if (!specs.get(ahead).isSidecar() && isUnfinished(init)) {
        notYetInitialized(init, update, report);
      }
    }
    initializedOnceAnAppRuns(update, report);
  }

  private static boolean isUnfinished(WatchedContainer init) {
    WatchedContainer.State state = init.state();
    return switch (state.kind()) {
      case NONE -> false;
      case RUNNING -> true;
      case WAITING -> !init.lastState().isLost();
      case TERMINATED -> state.isExit() && state.exitCode() != 0;
    };
  }

  private static void order(
      WatchedSpec.Container spec,
      WatchedContainer init,
      WatchedContainer behind,
      PodUpdate update,
      Reporter report) {
    Instant finished = init.state().finishedAt();
    Instant started = behind.state().startedAt();
    String breach;
    if (spec.isSidecar()) {
      breach = init.neverRan() ? "runs although sidecar " + init.name() + " has never run" : null;
    } else if (isUnfinished(init)) {
      breach =
          "runs while init container " + init.name() + " is " + Evidence.describe(init.state());
    } else if (init.state().isExit()
        && finished != null
        && started != null
        && Times.seconds(started, finished) > Times.SLACK_SECONDS) {
      breach =
          "started %s s before init container %s finished"
              .formatted(Times.seconds(started, finished), init.name());
    } else {
      breach = null;
    }
    if (breach != null) {
      report.violation(
          RULE,
          "",
          "container " + behind.name() + " " + breach,
          init.isRunning()
              ? Precedent.APP_STARTS_BEFORE_INIT_AFTER_REBOOT
              : Precedent.STALE_INIT_RECORD_SKIPS_INIT,
          update);
    }
  }

  private static void notYetInitialized(WatchedContainer init, PodUpdate update, Reporter report) {
    // Once an app container has run, Initialized stays True while init containers run again.
    if (update.status().condition("Initialized").isTrue()
        && update.status().containerStatuses().stream()
            .allMatch(app -> app.neverRan() && app.containerId().isEmpty())) {
      report.violation(
          RULE,
          "",
          "Initialized is True while init container %s is %s"
              .formatted(init.name(), Evidence.describe(init.state())),
          null,
          update);
    }
  }

  private static void initializedOnceAnAppRuns(PodUpdate update, Reporter report) {
    if (!update.status().condition("Initialized").isFalse() || update.metadata().mirror()) {
      return;
    }
    for (WatchedContainer app : update.status().containerStatuses()) {
      if (app.isRunning()) {
        report.violation(
            RULE,
            "",
            "container " + app.name() + " runs while Initialized is False",
            Precedent.STALE_INIT_RECORD_SKIPS_INIT,
            update);
      }
    }
  }
}
