package dev.podrace.model.health;

/** The pulses of the two loops. Each loop beats; a watchdog checks that it has since last time. */
public record Health(Pulse syncLoop, Pulse relist) {
  /** A kubelet that has just started: alive, with no relist behind it. */
  public static final Health STARTING = new Health(Pulse.BEATING, Pulse.LAPSED);

  /** Whether a loop has beaten lately. */
  public enum Pulse {
    /** Since the last check. */
    BEATING,
    /** Not since the last check, but before it. */
    QUIET,
    /** Not for a whole period between checks. */
    LAPSED;

    Pulse afterCheck() {
      return this == BEATING ? QUIET : LAPSED;
    }
  }

  /** What a supervisor should ask: false only if the sync loop is stuck. */
  public boolean isLive() {
    return syncLoop != Pulse.LAPSED;
  }

  /** What the node's Ready condition should say: false while the runtime cannot be listed. */
  public boolean isRuntimeUp() {
    return relist != Pulse.LAPSED;
  }
}
