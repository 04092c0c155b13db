package dev.podrace.model.loop;

import java.time.Duration;

/** How long the kubelet waits. The values are upstream's defaults. */
final class Periods {
  static final Duration RELIST = Duration.ofSeconds(1);
  static final Duration HOUSEKEEPING = Duration.ofSeconds(2);
  static final Duration RESYNC = Duration.ofMinutes(1);
  static final Duration RETRY = Duration.ofSeconds(10);
  static final Duration BACK_OFF_RESET = Duration.ofMinutes(10);
  static final Duration RELIST_HEALTH = Duration.ofMinutes(3);
  static final Duration SYNC_LOOP_HEALTH = Duration.ofMinutes(5);

  /** How often a probe looks for a container to probe. Upstream waits a whole period. */
  static final Duration PROBE_POLL = Duration.ofSeconds(1);

  private Periods() {}
}
