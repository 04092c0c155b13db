package dev.podrace.model.pleg;

/** One pod in the cache. */
public record CacheEntry(CachedStatus cached, Freshness freshness) {
  /** "Newer than my last sync" as a handshake, which needs no clock. */
  public enum Freshness {
    /** The inspection began after the worker's last change to the runtime. */
    FRESH,
    /** The worker has changed the runtime since. */
    STALE,
    /** As stale, and the worker waits to be woken. */
    AWAITED
  }

  boolean isFresh() {
    return freshness == Freshness.FRESH;
  }

  CacheEntry with(Freshness next) {
    return new CacheEntry(cached, next);
  }
}
