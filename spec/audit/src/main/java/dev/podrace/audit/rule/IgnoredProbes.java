package dev.podrace.audit.rule;

import static java.util.Objects.requireNonNull;

import dev.podrace.audit.rule.Finding.Severity;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a container that stays ready, or alive, while its probe keeps failing. A series of
 * Unhealthy events gives a count and a span, and the probe's period says how few successes fit
 * between.
 *
 * <p>The failures must go on for 60 s past the threshold. It is a violation if a later update
 * proves that nothing changed meanwhile, and is otherwise unproven.
 */
final class IgnoredProbes {
  /**
   * How long the failures must go on past the threshold, so that a slow status write is no excuse.
   */
  private static final int SLACK_SECONDS = 60;

  private record Key(String podUid, String container, boolean readiness) {}

  /** A run of a container that every update from {@code first} to {@code last} shows as passing. */
  private record Stretch(
      WatchedSpec.Probe probe, WatchedContainer container, PodUpdate first, PodUpdate last) {}

  /** The failures from the {@code skipped}th of a series, which came at {@code from}. */
  private record Failures(Instant from, int skipped, EventUpdate latest) {}

  private final Consumer<Finding> findings;
  private final Recent<Key, Stretch> stretches;
  private final Recent<Key, Failures> failures;
  private final Recent<Key, Key> reported;

  IgnoredProbes(int capacity, Consumer<Finding> findings) {
    this.findings = findings;
    stretches = new Recent<>(capacity);
    failures = new Recent<>(capacity);
    reported = new Recent<>(capacity);
  }

  void observe(EventUpdate event) {
    boolean readiness = event.message().startsWith("Readiness probe failed");
    if (!event.reason().equals("Unhealthy")
        || !(readiness || event.message().startsWith("Liveness probe failed"))) {
      return;
    }
    Key key = new Key(event.podUid(), event.container(), readiness);
    Failures known = failures.get(key);
    Stretch stretch = stretches.get(key);
    Instant earliest = stretch == null ? Instant.EPOCH : stretch.first().time();
    if (known != null
        && known.latest().eventName().equals(event.eventName())
        && !known.from().isBefore(earliest)) {
      failures.put(
          key,
          event.count() < known.latest().count()
              ? known
              : new Failures(known.from(), known.skipped(), event));
    } else {
      failures.put(
          key,
          event.first().isBefore(earliest)
              ? new Failures(event.last(), event.count() - 1, event)
              : new Failures(event.first(), 0, event));
    }
  }

  void observe(PodUpdate now) {
    for (WatchedSpec.Container spec : now.spec().allContainers()) {
      follow(spec.name(), spec.readinessProbe(), /* readiness= */ true, now);
      follow(spec.name(), spec.livenessProbe(), /* readiness= */ false, now);
    }
  }

  /** Judges the stretches that no update has ended. */
  void finish() {
    failures
        .keys()
        .forEach(
            key ->
                Optional.ofNullable(stretches.get(key))
                    .ifPresent(stretch -> judge(key, stretch, /* ended= */ true)));
  }

  int size() {
    return stretches.size() + failures.size() + reported.size();
  }

  private void follow(
      String name, WatchedSpec.@Nullable Probe probe, boolean readiness, PodUpdate now) {
    if (probe == null) {
      return;
    }
    Key key = new Key(now.metadata().kubeletUid(), name, readiness);
    WatchedContainer container = now.status().container(name);
    Stretch known = stretches.remove(key);
    if (container == null
        || !container.isRunning()
        || (readiness && !container.ready())
        || now.deleted()
        || now.metadata().deletionTimestamp() != null) {
      return;
    }
    boolean goesOn =
        known != null
            && known.container().isSameInstance(container)
            && !now.isOlderThan(known.last());
    Stretch stretch =
        new Stretch(probe, container, goesOn ? requireNonNull(known).first() : now, now);
    stretches.put(key, stretch);
    judge(key, stretch, /* ended= */ false);
  }

  private void judge(Key key, Stretch stretch, boolean ended) {
    Failures failed = failures.get(key);
    if (failed == null
        || failed.from().isBefore(stretch.first().time())
        || reported.get(key) != null) {
      return;
    }
    WatchedSpec.Probe probe = stretch.probe();
    EventUpdate event = failed.latest();
    long period = Math.max(1, probe.periodSeconds());
    long count = (long) event.count() - failed.skipped();
    long successes =
        Math.max(0, (Times.seconds(failed.from(), event.last()) + 1) / period + 1 - count);
    long inARow = (count + successes) / (successes + 1);
    boolean shownAfterwards = stretch.last().time().isAfter(event.last());
    if ((inARow - probe.failureThreshold()) * period < SLACK_SECONDS
        || !(ended || shownAfterwards)) {
      return;
    }
    // A transition time covers the updates that a watch has skipped, and so does a container's id.
    WatchedStatus.Condition ready = stretch.last().status().condition("ContainersReady");
    Instant since = ready.isTrue() ? ready.lastTransitionTime() : null;
    boolean proven =
        shownAfterwards && (!key.readiness() || (since != null && !since.isAfter(failed.from())));
    reported.put(key, key);
    findings.accept(
        new Finding(
            WatchRule.FAILED_PROBE_HAS_EFFECT,
            proven ? Severity.VIOLATION : Severity.UNPROVEN,
            stretch.last().metadata().fullName(),
            event.place(),
            "container %s %s through at least %s failures in a row of its %s probe, whose threshold is %s%s"
                .formatted(
                    key.container(),
                    key.readiness() ? "stays ready" : "runs on",
                    inARow,
                    key.readiness() ? "readiness" : "liveness",
                    probe.failureThreshold(),
                    proven ? "" : "; or else the watch has lost an update"),
            Stream.of(Evidence.of(stretch.first()), Evidence.of(stretch.last()), Evidence.of(event))
                .distinct()
                .toList(),
            null));
  }
}
