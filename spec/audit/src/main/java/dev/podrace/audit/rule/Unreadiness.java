package dev.podrace.audit.rule;

import dev.podrace.audit.rule.Finding.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one pod's spells in which a container with a readiness probe runs on, but is no longer
 * ready. A kubelet restart gives a spell that ends once the probe has had time to pass; a longer
 * one means that the probe failed.
 *
 * <p>Times come from ContainersReady, which only the kubelet writes. While its transition time
 * stands, the pod was not ready in any skipped update either.
 *
 * <p>That time is the rest of {@code initialDelaySeconds}, plus the larger of 5 s and {@code
 * periodSeconds + successThreshold * max(periodSeconds, timeoutSeconds)}. A startup probe adds its
 * own term. The length of a spell must be proved by a later update of the pod, and the container
 * must be the only one that is unready.
 */
final class Unreadiness {
  private static final int SHORTEST_BOUND_SECONDS = 5;

  private final Map<String, Spell> spells = new HashMap<>();

  /** By container, the run that has been through a spell such as a kubelet restart gives. */
  private final Map<String, WatchedContainer> flipped = new HashMap<>();

  void check(PodUpdate before, PodUpdate now, Consumer<ProbeEffect> effects) {
    spells.values().removeIf(spell -> ends(spell, before, now, effects));
    WatchedStatus.Condition condition = readiness(now);
    Instant since = condition.lastTransitionTime();
    if (!readiness(before).isTrue()
        || !condition.isFalse()
        || since == null
        || now.status().isTerminal()) {
      return;
    }
    for (WatchedSpec.Container spec : now.spec().allContainers()) {
      WatchedSpec.Probe probe = spec.readinessProbe();
      WatchedContainer was = before.status().container(spec.name());
      WatchedContainer container = now.status().container(spec.name());
      if (probe != null
          && was != null
          && was.ready()
          && container != null
          && isHeldByProbe(was, container)
          && aloneUnready(container, now)) {
        Spell spell =
            new Spell(spec, probe, container, since, before, now, lostItsEvents(container, now));
        if (!ends(spell, now, now, effects)) {
          spells.put(spec.name(), spell);
        }
      }
    }
  }

  /** Forgets the open spells, when the next update is not the successor of the last. */
  void clear() {
    spells.clear();
  }

  private static WatchedStatus.Condition readiness(PodUpdate update) {
    return update.status().condition("ContainersReady");
  }

  private static boolean isHeldByProbe(WatchedContainer was, WatchedContainer now) {
    return was.isSameInstance(now) && now.isRunning() && !now.ready() && !now.isNotStarted();
  }

  /** Otherwise the condition's time may be that of another container's change. */
  private static boolean aloneUnready(WatchedContainer container, PodUpdate update) {
    return update.status().allContainers().stream()
        .allMatch(each -> each.ready() || each.name().equals(container.name()));
  }

  /**
   * Old kubelets drop the probe events of a container that outlives a restart. One that reports
   * PodReadyToStartContainers is years newer than the fix.
   */
  private boolean lostItsEvents(WatchedContainer container, PodUpdate update) {
    WatchedContainer earlier = flipped.get(container.name());
    return earlier != null
        && earlier.isSameInstance(container)
        && update.status().condition("PodReadyToStartContainers").status().isEmpty();
  }

  private boolean ends(
      Spell spell, PodUpdate before, PodUpdate now, Consumer<ProbeEffect> effects) {
    WatchedContainer container = now.status().container(spell.container().name());
    if (container == null || !container.isSameInstance(spell.container())) {
      return true;
    }
    Instant changed = readiness(now).lastTransitionTime();
    if (container.ready()) {
      if (readiness(now).isTrue()
          && changed != null
          && aloneUnready(container, before)
          && !anotherRestarted(before, now)) {
        effects.accept(spell.effect(changed, true, now));
        if (Times.seconds(spell.since(), changed) <= spell.restartBoundSeconds()) {
          flipped.put(container.name(), container);
        }
      }
      return true;
    }
    boolean held = isHeldByProbe(spell.container(), container);
    Instant until = held ? now.time() : container.state().finishedAt();
    if (until == null || container.state().isLost() || !spell.since().equals(changed)) {
      return true;
    }
    if (Times.seconds(spell.since(), until) > spell.restartBoundSeconds()) {
      effects.accept(spell.effect(until, false, now));
      return true;
    }
    return !held;
  }

  /** Then the pod may have been waiting for that container, in updates that were skipped. */
  private static boolean anotherRestarted(PodUpdate before, PodUpdate now) {
    return before.status().allContainers().stream()
        .anyMatch(
            was -> {
              WatchedContainer container = now.status().container(was.name());
              return container == null || !container.isSameInstance(was);
            });
  }

  private static long runSeconds(WatchedSpec.Probe probe) {
    return Math.max(probe.periodSeconds(), probe.timeoutSeconds());
  }

  /** A new probe worker sleeps for up to a period, and then needs enough successes in a row. */
  private static long secondsToPass(WatchedSpec.@Nullable Probe probe) {
    return probe == null
        ? 0
        : probe.periodSeconds() + atMostAYear(runSeconds(probe) * probe.successThreshold());
  }

  private static long atMostAYear(long seconds) {
    return Math.max(0, Math.min(seconds, Duration.ofDays(365).toSeconds()));
  }

  private record Spell(
      WatchedSpec.Container spec,
      WatchedSpec.Probe probe,
      WatchedContainer container,
      Instant since,
      PodUpdate ready,
      PodUpdate unready,
      boolean afterRestart) {

    /** Returns how long a kubelet restart alone can keep the container unready. */
    long restartBoundSeconds() {
      long toPass = secondsToPass(probe) + secondsToPass(spec.startupProbe());
      long delay = Math.max(delayLeft(probe), delayLeft(spec.startupProbe()));
      return delay + Math.max(SHORTEST_BOUND_SECONDS, toPass);
    }

    /** A restart can show a container as ready before it is due to be probed at all. */
    private long delayLeft(WatchedSpec.@Nullable Probe delayed) {
      Instant started = container.state().startedAt();
      return delayed == null || started == null
          ? 0
          : atMostAYear(delayed.initialDelaySeconds() - Math.max(0, Times.seconds(started, since)));
    }

    ProbeEffect effect(Instant until, boolean recovered, PodUpdate last) {
      long failing = atMostAYear(runSeconds(probe) * probe.failureThreshold());
      // A spell that ends in recovery may be several, if updates were skipped.
      Instant latestFailure =
          recovered
              ? until.plusSeconds(Times.SLACK_SECONDS)
              : since.plusSeconds(restartBoundSeconds());
      return new ProbeEffect(
          unready.metadata().kubeletUid(),
          unready.metadata().namespace(),
          spec.name(),
          "Readiness",
          new Span(since.minusSeconds(failing + Times.SLACK_SECONDS), latestFailure),
          Span.at(since),
          finding(Times.seconds(since, until), last));
    }

    private Finding finding(long seconds, PodUpdate last) {
      boolean brief = seconds <= restartBoundSeconds();
      String message =
          brief
              ? "container %s was unready for %s s from %s with no Unhealthy event, as after a kubelet restart"
                  .formatted(spec.name(), seconds, since)
              : ("container %s was unready for at least %s s from %s with no Unhealthy event; by"
                      + " its probe's periods, a kubelet restart explains at most %s s")
                  .formatted(spec.name(), seconds, since, restartBoundSeconds());
      return new Finding(
          brief ? WatchRule.UNREADY_HAS_A_CAUSE : WatchRule.FAILED_PROBE_IS_REPORTED,
          brief ? Severity.KNOWN : afterRestart ? Severity.VIOLATION : Severity.UNPROVEN,
          unready.metadata().fullName(),
          unready.place(),
          message,
          Stream.of(ready, unready, last).distinct().map(Evidence::of).toList(),
          brief ? Precedent.READY_FLIPS_ON_RESTART : Precedent.PROBE_EVENTS_LOST_ON_RESTART);
    }
  }
}
