package dev.podrace.audit.rule;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A state of a pod that a working kubelet ends within minutes. One status shows it, and its own
 * times say since when.
 *
 * @param subject what tells it from other stalls under the rule
 * @param words what has been so, to be followed by how long
 */
record Stall(
    WatchRule rule, String subject, String words, Instant since, @Nullable Precedent like) {
  /** Three times the longest back-off, which is the longest that a kubelet waits on purpose. */
  static final Duration PATIENCE = Duration.ofMinutes(15);

  static List<Stall> in(PodUpdate update) {
    List<Stall> stalls = new ArrayList<>();
    WatchedStatus status = update.status();
    if (update.spec().nodeName().isEmpty() || status.phase().equals("Unknown")) {
      return stalls;
    }
    if (update.metadata().deletionTimestamp() != null) {
      deleted(update, update.metadata().deletionTimestamp(), stalls);
    } else if (!status.isTerminal()) {
      unfinished(update, stalls);
      if (!status.condition("PodReadyToStartContainers").isFalse()) {
        deadContainers(update, stalls);
        readiness(update, stalls);
      }
    }
    return stalls;
  }

  /** Says whether the phase is Pending although nothing is left to start, not even a sandbox. */
  static boolean isPendingThoughUp(PodUpdate update) {
    WatchedStatus status = update.status();
    return status.phase().equals("Pending")
        && !status.containerStatuses().isEmpty()
        && status.containerStatuses().size() == update.spec().containers().size()
        && status.containerStatuses().stream().allMatch(WatchedContainer::isRunning)
        && status.initContainerStatuses().stream().allMatch(WatchedContainer::ready)
        && status.condition("ContainersReady").isTrue()
        && !status.condition("PodReadyToStartContainers").isFalse();
  }

  boolean isOverdueAt(Instant time) {
    return time.isAfter(since.plus(PATIENCE));
  }

  String message(Instant until) {
    long minutes = Duration.between(since, until).toMinutes();
    return words + " for " + (minutes < 60 ? "" : minutes / 60 + " h ") + minutes % 60 + " min";
  }

  /** With no grace left the kubelet is done, and a restart may begin the grace period again. */
  private static void deleted(PodUpdate update, Instant deadline, List<Stall> stalls) {
    Long grace = update.metadata().deletionGracePeriodSeconds();
    if (grace != null && grace > 0 && !update.metadata().mirror()) {
      stalls.add(
          new Stall(
              WatchRule.POD_ENDS_IN_TIME,
              "",
              "the deleted pod has outlasted twice its grace period",
              deadline.plusSeconds(grace),
              null));
    }
  }

  private static void unfinished(PodUpdate update, List<Stall> stalls) {
    WatchedSpec spec = update.spec();
    WatchedStatus status = update.status();
    long grace = spec.terminationGracePeriodSeconds();
    // A deadline may be set long after the start, and the status does not say when.
    Instant ending = status.condition("Ready").lastTransitionTime();
    if (spec.activeDeadlineSeconds() > 0 && status.startTime() != null) {
      Instant deadline =
          Times.later(status.startTime().plusSeconds(spec.activeDeadlineSeconds()), ending);
      stalls.add(
          new Stall(
              WatchRule.POD_ENDS_IN_TIME,
              "",
              "the pod has outlasted its active deadline and its grace period",
              deadline.plusSeconds(grace),
              null));
    }
    if (!spec.containers().isEmpty()
        && spec.containers().stream()
            .allMatch(
                app ->
                    exitOf(app, update)
                        .filter(exit -> !restarts(app, exit, spec) && app.restartPolicy().isEmpty())
                        .isPresent())) {
      stalls.add(
          new Stall(
              WatchRule.PHASE_MATCHES_CONTAINERS,
              "",
              "every app container has ended for good, and the pod has stayed " + status.phase(),
              update.time().plusSeconds(grace),
              null));
    }
    if (isPendingThoughUp(update)) {
      stalls.add(
          new Stall(
              WatchRule.PHASE_MATCHES_CONTAINERS,
              "",
              "every container runs, and the pod has stayed Pending",
              update.time().plusSeconds(grace),
              null));
    }
  }

  /**
   * A container of an earlier sandbox waits for initialisation, and shows its old exit meanwhile.
   */
  private static void deadContainers(PodUpdate update, List<Stall> stalls) {
    WatchedSpec spec = update.spec();
    WatchedStatus status = update.status();
    Instant sandbox = status.condition("PodReadyToStartContainers").lastTransitionTime();
    boolean initialised =
        spec.initContainers().stream()
            .allMatch(
                init ->
                    init.isSidecar()
                        ? Optional.ofNullable(status.container(init.name()))
                            .filter(each -> each.isRunning() && !each.isNotStarted())
                            .isPresent()
                        : exitOf(init, update).filter(exit -> exit.exitCode() == 0).isPresent());
    boolean ending =
        List.of("PodFailed", "PodCompleted").contains(status.condition("ContainersReady").reason());
    if (!initialised || ending || (sandbox == null && !spec.initContainers().isEmpty())) {
      return;
    }
    Precedent like =
        spec.initContainers().stream()
                .anyMatch(each -> each.isSidecar() && each.startupProbe() != null)
            ? Precedent.SIDECAR_STARTUP_RESULT_LOST
            : null;
    for (WatchedSpec.Container app : spec.containers()) {
      Instant died =
          exitOf(app, update)
              .filter(exit -> restarts(app, exit, spec))
              .map(WatchedContainer.State::finishedAt)
              .orElse(null);
      // A kubelet that was away cannot have acted before it reported the death.
      Instant reported = status.condition("ContainersReady").lastTransitionTime();
      if (died != null
          && reported != null
          && !reported.isBefore(died)
          && (sandbox == null || !sandbox.isAfter(died))) {
        stalls.add(
            new Stall(
                WatchRule.DEAD_CONTAINER_RESTARTS,
                app.name(),
                "container " + app.name() + " has been dead with no restart and no back-off",
                reported,
                like));
      }
    }
  }

  private static void readiness(PodUpdate update, List<Stall> stalls) {
    WatchedStatus status = update.status();
    WatchedStatus.Condition ready = status.condition("Ready");
    Instant since = ready.lastTransitionTime();
    if (since != null
        && ready.isTrue()
        && status.podIp().isEmpty()
        && !update.spec().hostNetwork()) {
      stalls.add(
          new Stall(
              WatchRule.READY_POD_HAS_AN_ADDRESS,
              "",
              "the pod has been Ready with no IP",
              since,
              null));
    }
    if (since != null
        && OtherWriters.markedUnreadyWithNode(status)
        && !update.spec().hasReadinessGates()) {
      stalls.add(
          new Stall(
              WatchRule.READINESS_RETURNS,
              "",
              "every container is ready, and the pod has not been Ready",
              since,
              null));
    }
    for (WatchedSpec.Container app : update.spec().containers()) {
      WatchedContainer container = status.container(app.name());
      Instant started =
          container == null || !container.isRunning() || container.ready()
              ? null
              : container.state().startedAt();
      if (started != null && app.readinessProbe() == null && app.startupProbe() == null) {
        stalls.add(
            new Stall(
                WatchRule.READINESS_RETURNS,
                app.name(),
                "container " + app.name() + " runs with no probe, and has been unready",
                Times.later(started, since),
                null));
      }
    }
  }

  private static Optional<WatchedContainer.State> exitOf(
      WatchedSpec.Container spec, PodUpdate update) {
    return Optional.ofNullable(update.status().container(spec.name()))
        .map(WatchedContainer::state)
        .filter(WatchedContainer.State::isExit);
  }

  /** A container's own policy counts as no restart, since its rules are not read. */
  private static boolean restarts(
      WatchedSpec.Container app, WatchedContainer.State exit, WatchedSpec pod) {
    return app.restartPolicy().isEmpty()
        && (pod.restartPolicy().equals("Always")
            || (pod.restartPolicy().equals("OnFailure") && exit.exitCode() != 0));
  }
}
