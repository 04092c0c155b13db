package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.component.Fixtures.sandboxAt;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.pleg.CacheEntry;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * "Inspect" stores an inspection that began while the pod was stale; "relist", one that did not.
 */
final class PodCacheHarness {
  static final Harness<PodCache, Map<PodUid, CacheEntry>> HARNESS =
      new Harness<>(
          "PodCache",
          PodCache.class,
          PodCache::create,
          Map.of(),
          Specification::new,
          calls(),
          Twin.Flaw.CHECK_THEN_ACT,
          List.of(
              given("relist a", "invalidate a").race("await a", "inspect a"),
              FRESH.race("await a", "relist b"),
              given("relist a").race("invalidate a", "fail a"),
              given("gone a").race("forget a", "invalidate a"),
              given("gone a").race("forget a", "uids"),
              given("invalidate a").race("inspect a", "is stale a"),
              given("relist a").race("inspect a", "get a")));

  private PodCacheHarness() {}

  private static Calls<PodCache> calls() {
    RuntimeStatus first = sandboxAt(A, "10.0.0.1");
    RuntimeStatus second = sandboxAt(A, "10.0.0.2");
    RuntimeStatus other = sandboxAt(B, "10.0.0.3");
    return new Calls<PodCache>()
        .ask("await a", cache -> cache.getNewerThanLastSync(A))
        .tell("invalidate a", cache -> cache.invalidate(A))
        .ask("get a", cache -> cache.get(A))
        .ask("is stale a", cache -> cache.isStale(A))
        .ask("relist a", cache -> cache.set(A, first, false))
        .ask("inspect a", cache -> cache.set(A, second, true))
        .ask("gone a", cache -> cache.set(A, RuntimeStatus.EMPTY, true))
        .ask("fail a", cache -> cache.setError(A, "timeout", false))
        .tell("forget a", cache -> cache.forget(A))
        .ask("relist b", cache -> cache.set(B, other, false))
        .ask("uids", PodCache::uids)
        .ask("snapshot", PodCache::snapshot);
  }

  /** For inspections that show no stopped sandbox and no container, so each change is an event. */
  private static final class Specification implements PodCache {
    private final Map<PodUid, CachedStatus> statuses = new TreeMap<>();
    private final Set<PodUid> stale = new HashSet<>();
    private final Set<PodUid> awaited = new HashSet<>();

    @Override
    public Optional<CachedStatus> getNewerThanLastSync(PodUid uid) {
      if (statuses.containsKey(uid) && !isStale(uid)) {
        return Optional.of(get(uid));
      }
      invalidate(uid);
      awaited.add(uid);
      return Optional.empty();
    }

    @Override
    public void invalidate(PodUid uid) {
      statuses.putIfAbsent(uid, CachedStatus.EMPTY);
      stale.add(uid);
    }

    @Override
    public CachedStatus get(PodUid uid) {
      return statuses.getOrDefault(uid, CachedStatus.EMPTY);
    }

    @Override
    public boolean isStale(PodUid uid) {
      return stale.contains(uid);
    }

    @Override
    public boolean set(PodUid uid, RuntimeStatus status, boolean wasStale) {
      CachedStatus next = new CachedStatus(status, Optional.empty());
      return store(uid, next, wasStale, !next.equals(get(uid)));
    }

    @Override
    public boolean setError(PodUid uid, String error, boolean wasStale) {
      return store(uid, new CachedStatus(get(uid).status(), Optional.of(error)), wasStale, false);
    }

    @Override
    public List<PodUid> uids() {
      return List.copyOf(statuses.keySet());
    }

    @Override
    public void forget(PodUid uid) {
      if (!isStale(uid)) {
        statuses.remove(uid, CachedStatus.EMPTY);
      }
    }

    @Override
    public Map<PodUid, CacheEntry> snapshot() {
      Map<PodUid, CacheEntry> entries = new HashMap<>();
      statuses.forEach((uid, status) -> entries.put(uid, new CacheEntry(status, freshness(uid))));
      return entries;
    }

    private boolean store(PodUid uid, CachedStatus next, boolean wasStale, boolean news) {
      boolean wake = awaited.contains(uid) ? wasStale : news;
      statuses.put(uid, next);
      if (wasStale) {
        stale.remove(uid);
        awaited.remove(uid);
      }
      return wake;
    }

    private CacheEntry.Freshness freshness(PodUid uid) {
      if (awaited.contains(uid)) {
        return CacheEntry.Freshness.AWAITED;
      }
      return isStale(uid) ? CacheEntry.Freshness.STALE : CacheEntry.Freshness.FRESH;
    }
  }
}
