package dev.podrace.model.pleg;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the relist last saw of each pod.
 *
 * <p>The contract: what {@link #getNewerThanLastSync} returns shows every change that the worker
 * made before its last {@link #invalidate}. It holds if there is one relist at a time, which asks
 * {@link #isStale} before it inspects, and if a worker changes the runtime only after it was given
 * a status.
 */
public interface PodCache extends Component<Map<PodUid, CacheEntry>> {
  /** Creates a cache that holds these entries. */
  static PodCache create(Concurrency concurrency, Map<PodUid, CacheEntry> entries) {
    return new CellPodCache(Cells.of(concurrency, entries));
  }

  /** Returns the status if it is fresh. If not, the next fresh one will ask for a wake-up. */
  Optional<CachedStatus> getNewerThanLastSync(PodUid uid);

  /** Notes that the worker has changed the runtime, or may have. */
  void invalidate(PodUid uid);

  /** Returns the status however old it is; an empty one for an unknown pod. */
  CachedStatus get(PodUid uid);

  /** Says whether the pod's worker needs an inspection that begins from now on. */
  boolean isStale(PodUid uid);

  /**
   * Stores an inspection, and says whether the worker must be woken.
   *
   * @param wasStale the answer of {@link #isStale} before the inspection began
   */
  boolean set(PodUid uid, RuntimeStatus status, boolean wasStale);

  /** Like {@link #set}, for an inspection that failed. */
  boolean setError(PodUid uid, String error, boolean wasStale);

  /** Returns the pods that have an entry, in order. */
  List<PodUid> uids();

  /** Drops the entry, if it is fresh and empty. */
  void forget(PodUid uid);
}
