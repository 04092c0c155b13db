package dev.podrace.kube.node;

import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * The kubelet's allowance of events: 25 at once, and one more for each period. A pod has one for
 * its warnings and one for the rest.
 */
final class SpamFilter {
  static final Duration PERIOD = Duration.ofMinutes(5);
  private static final int BURST = 25;
  private static final int ALLOWANCES_KEPT = 4096;

  private final Duration period;
  private final Map<Key, Instant> fullAgainAt = Recent.map(ALLOWANCES_KEPT);

  private record Key(PodUid pod, boolean warning) {}

  SpamFilter(Duration period) {
    this.period = period;
  }

  synchronized boolean lets(PodEvent event, Instant now) {
    Key key = new Key(event.pod(), event.reason().isWarning());
    Instant known = fullAgainAt.getOrDefault(key, now);
    Instant full = (known.isAfter(now) ? known : now).plus(period);
    if (full.isAfter(now.plus(period.multipliedBy(BURST)))) {
      return false;
    }
    fullAgainAt.put(key, full);
    return true;
  }
}
