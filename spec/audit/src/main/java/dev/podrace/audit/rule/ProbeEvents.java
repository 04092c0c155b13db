package dev.podrace.audit.rule;

import dev.podrace.audit.rule.Finding.Severity;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Looks for the Unhealthy event behind each effect of a probe. An absence can be judged only when
 * the events have caught up, so effects wait here until {@link #settle}.
 *
 * <p>Silence is judged only where the namespace has events from before and after, and not for a pod
 * with 20 or more occurrences of events, since the kubelet drops them after a burst of 25. It is a
 * violation only with all the marks of the upstream bug: the same run of the container has been
 * through a restart's short spell, and the kubelet is older than 1.29, which shows in that it
 * reports no PodReadyToStartContainers.
 */
final class ProbeEvents {
  /** The kubelet drops a pod's events after a burst of 25; some of those may have expired. */
  private static final int THROTTLED_FROM = 20;

  /** How long a busy pod worker may take to act on a failed probe. */
  private static final int KILL_DELAY_SECONDS = 300;

  private static final int FORGOTTEN_BITS = 1 << 24;

  private static final List<String> PROBES = List.of("Readiness", "Liveness", "Startup");

  private final Consumer<Finding> findings;
  private final Recent<String, PodEvents> pods;

  /** For each namespace, the time for which there are events. */
  private final Recent<String, Span> covered;

  private final Recent<Key, ProbeEffect> waiting;
  private final Recent<Key, Key> reported;

  /**
   * By hash, the pods of which an event that explains an effect was forgotten. A clash only hides a
   * finding.
   */
  private final BitSet forgotten = new BitSet();

  ProbeEvents(int capacity, Consumer<Finding> findings) {
    this.findings = findings;
    pods = new Recent<>(capacity);
    covered = new Recent<>(capacity);
    waiting = new Recent<>(capacity);
    reported = new Recent<>(capacity);
  }

  void observe(EventUpdate event) {
    Span known = covered.get(event.namespace());
    Span moment = Span.at(event.last());
    covered.put(event.namespace(), known == null ? moment : known.join(moment));
    PodEvents pod = pods.get(event.podUid());
    if (pod == null) {
      pod = new PodEvents(event.podUid());
      PodEvents oldest = pods.put(event.podUid(), pod);
      if (oldest != null && (oldest.mayBeDropped || !oldest.unhealthy.isEmpty())) {
        forgotten.set(bit(oldest.uid));
      }
    }
    pod.add(event);
    if (event.reason().equals("Killing")) {
      for (String probe : PROBES) {
        if (event.message().contains("failed " + probe.toLowerCase(Locale.ROOT) + " probe")) {
          expect(kill(event, probe));
        }
      }
    }
  }

  void expect(ProbeEffect effect) {
    Key key = Key.of(effect);
    if (!isExplained(effect) && reported.get(key) == null) {
      waiting.put(key, effect);
    }
  }

  /** Reports the effects that the events cover and do not explain. */
  void settle() {
    waiting.removeIf(
        effect -> {
          if (isExplained(effect)) {
            return true;
          }
          Span events = covered.get(effect.namespace());
          if (events == null
              || !events.reachesBeyond(effect.needsEvents())
              || forgotten.get(bit(effect.podUid()))) {
            return false;
          }
          reported.put(Key.of(effect), Key.of(effect));
          findings.accept(effect.finding());
          return true;
        });
  }

  int unjudged() {
    return waiting.size();
  }

  int size() {
    return pods.size() + covered.size() + waiting.size() + reported.size();
  }

  boolean overflowed() {
    return waiting.overflowed() || !forgotten.isEmpty();
  }

  private static int bit(String podUid) {
    return Math.floorMod(podUid.hashCode(), FORGOTTEN_BITS);
  }

  private boolean isExplained(ProbeEffect effect) {
    PodEvents pod = pods.get(effect.podUid());
    return pod != null && pod.explains(effect);
  }

  private static ProbeEffect kill(EventUpdate event, String probe) {
    Instant killed = event.last();
    return new ProbeEffect(
        event.podUid(),
        event.namespace(),
        event.container(),
        probe,
        new Span(killed.minusSeconds(KILL_DELAY_SECONDS), killed.plusSeconds(1)),
        // The kill is itself an event, so only an earlier one is needed.
        new Span(killed, Instant.EPOCH),
        new Finding(
            WatchRule.FAILED_PROBE_IS_REPORTED,
            Severity.UNPROVEN,
            event.podFullName(),
            event.place(),
            "container %s was killed for its %s probe with no Unhealthy event"
                .formatted(event.container(), probe.toLowerCase(Locale.ROOT)),
            List.of(Evidence.of(event)),
            Precedent.PROBE_EVENTS_LOST_ON_RESTART));
  }

  private record Key(String podUid, String container, String probe, Instant time) {
    static Key of(ProbeEffect effect) {
      return new Key(
          effect.podUid(), effect.container(), effect.probe(), effect.needsEvents().first());
    }
  }

  private static final class PodEvents {
    /** By container and probe, from the first failure to the last. */
    final Map<String, Span> unhealthy = new HashMap<>();

    final Map<String, Integer> counts = new HashMap<>();
    final String uid;
    boolean mayBeDropped;

    PodEvents(String uid) {
      this.uid = uid;
    }

    void add(EventUpdate event) {

      if (mayBeDropped) {
        return;
      }
      counts.merge(event.eventName(), Math.max(1, event.count()), Math::max);
      // Combined events no longer tell containers or probes apart.
      mayBeDropped =
          counts.values().stream().mapToLong(Integer::longValue).sum() >= THROTTLED_FROM
              || event.message().startsWith("(combined from similar events)");
      if (event.reason().equals("Unhealthy") && !mayBeDropped) {
        String probe = PROBES.stream().filter(event.message()::startsWith).findFirst().orElse("");
        unhealthy.merge(
            event.container() + "/" + probe, new Span(event.first(), event.last()), Span::join);
      }
    }

    /** An event that names no container, or no probe, may be about any. */
    boolean explains(ProbeEffect effect) {
      List<String> probes =
          // A startup probe that runs again, and fails, also keeps a container unready.
          effect.probe().equals("Readiness")
              ? List.of("Readiness", "Startup", "")
              : List.of(effect.probe(), "");
      return mayBeDropped
          || Stream.of(effect.container(), "")
              .flatMap(
                  container -> probes.stream().map(probe -> unhealthy.get(container + "/" + probe)))
              .anyMatch(failures -> failures != null && failures.overlaps(effect.explainedBy()));
    }
  }
}
