package dev.podrace.model.pleg;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.cell.Change;
import dev.podrace.model.pleg.CacheEntry.Freshness;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

final class CellPodCache implements PodCache {
  /** What an absent entry means: nothing was seen, and no worker can rely on that. */
  private static final CacheEntry UNSEEN = new CacheEntry(CachedStatus.EMPTY, Freshness.STALE);

  private static final CacheEntry GONE = UNSEEN.with(Freshness.FRESH);

  private final Cells<PodUid, CacheEntry> entries;

  CellPodCache(Cells<PodUid, CacheEntry> entries) {
    this.entries = entries;
  }

  @Override
  public Optional<CachedStatus> getNewerThanLastSync(PodUid uid) {
    Change<CacheEntry> change =
        update(uid, UNSEEN, entry -> entry.isFresh() ? entry : entry.with(Freshness.AWAITED));
    return Optional.ofNullable(change.after()).filter(CacheEntry::isFresh).map(CacheEntry::cached);
  }

  @Override
  public void invalidate(PodUid uid) {
    update(uid, UNSEEN, entry -> entry.isFresh() ? entry.with(Freshness.STALE) : entry);
  }

  @Override
  public CachedStatus get(PodUid uid) {
    return entries.getOr(uid, UNSEEN).cached();
  }

  @Override
  public boolean isStale(PodUid uid) {
    return entries.has(uid, entry -> !entry.isFresh());
  }

  @Override
  public boolean set(PodUid uid, RuntimeStatus status, boolean wasStale) {
    return store(
        uid, wasStale, old -> new CachedStatus(status.keepingAddressesOf(old), Optional.empty()));
  }

  @Override
  public boolean setError(PodUid uid, String error, boolean wasStale) {
    return store(uid, wasStale, old -> new CachedStatus(old, Optional.of(error)));
  }

  @Override
  public List<PodUid> uids() {
    return entries.keys();
  }

  @Override
  public void forget(PodUid uid) {
    entries.computeIfPresent(uid, entry -> entry.equals(GONE) ? null : entry);
  }

  @Override
  public Map<PodUid, CacheEntry> snapshot() {
    return entries.snapshot();
  }

  private boolean store(PodUid uid, boolean wasStale, Function<RuntimeStatus, CachedStatus> next) {
    Change<CacheEntry> change =
        update(
            uid,
            GONE,
            entry ->
                new CacheEntry(
                    next.apply(entry.cached().status()),
                    wasStale ? Freshness.FRESH : entry.freshness()));
    return wakesWorker(
        Objects.requireNonNullElse(change.before(), GONE), requireNonNull(change.after()));
  }

  private static boolean wakesWorker(CacheEntry before, CacheEntry after) {
    if (before.freshness() == Freshness.AWAITED) {
      return after.isFresh();
    }
    return after.cached().error().isEmpty()
        && (before.cached().error().isPresent()
            || after.cached().status().hasEventsSince(before.cached().status()));
  }

  private Change<CacheEntry> update(PodUid uid, CacheEntry absent, UnaryOperator<CacheEntry> how) {
    return entries.compute(uid, entry -> how.apply(entry == null ? absent : entry));
  }
}
