package dev.podrace.spec.world;

/** Choices that trade what is explored for states. Each is listed among a result's bounds. */
public enum Grain {
  ATOMIC_RELIST("a relist is atomic"),
  ATOMIC_SYNC_LOOP("an iteration of the sync loop is atomic"),
  PROMPT_STATUS(
      "a status is written as soon as it is computed, and a worker is atomic from one status to the next"),
  ATOMIC_STATUS_WRITE("a status write is atomic"),
  ATOMIC_PROBES("a probe is atomic"),
  NO_RESYNC("no periodic resync, which would hide a lost wake-up"),
  NO_BACK_OFF_RESET("a back-off is never reset");

  public final String bound;

  Grain(String bound) {
    this.bound = bound;
  }
}
