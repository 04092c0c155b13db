package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** How long the kubelet waits. The values are upstream's defaults. */
public final class Periods {
  static final Duration RELIST = Duration.ofSeconds(1);
  static final Duration HOUSEKEEPING = Duration.ofSeconds(2);
  static final Duration EVICTION = Duration.ofSeconds(10);
  static final Duration RESYNC = Duration.ofMinutes(1);
  static final Duration RETRY = Duration.ofSeconds(10);
  static final Duration BACK_OFF_RESET = Duration.ofMinutes(10);
  static final Duration RELIST_HEALTH = Duration.ofMinutes(3);
  static final Duration SYNC_LOOP_HEALTH = Duration.ofMinutes(5);

  /** How often a probe looks for a container to probe. Upstream waits a whole period. */
  static final Duration PROBE_POLL = Duration.ofSeconds(1);

  private Periods() {}

  /** Returns the passes that run at the start, and again their period after each run. */
  public static Map<Stage<KubeletParts>, Duration> passes() {
    Map<Stage<KubeletParts>, Duration> passes = new LinkedHashMap<>();
    passes.put(new SyncLoop(), HOUSEKEEPING);
    passes.put(new Relist(), RELIST);
    passes.put(new EvictPods(), EVICTION);
    passes.put(new Timeouts.SyncLoopWatchdog(), SYNC_LOOP_HEALTH);
    passes.put(new Timeouts.RelistWatchdog(), RELIST_HEALTH);
    return passes;
  }
}
