package dev.podrace.model.controlplane.installer;

import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import java.util.Optional;

/**
 * The installer's lagging copy of its status, and how far that copy must get before it may be
 * trusted. It has one cell, at which each operation linearizes.
 */
public interface StatusCache extends Component<StatusCache.View> {
  /**
   * The cache's state.
   *
   * @param unsettled whether a write was attempted, and the live version not read since
   * @param awaitedVersion a version that includes the last write, or 0 once the copy has reached it
   */
  record View(Optional<OperatorStatus> copy, boolean unsettled, long awaitedVersion) {
    public static final View EMPTY = new View(Optional.empty(), false, 0);

    /** Drops a version that need not be awaited any more. */
    public View {
      if (copy.isPresent() && copy.get().version() >= awaitedVersion) {
        awaitedVersion = 0;
      }
    }

    /** Returns the copy, if it includes every write that the installer has attempted. */
    public Optional<OperatorStatus> trusted() {
      return unsettled || awaitedVersion != 0 ? Optional.empty() : copy;
    }
  }

  /** Creates a cache in this state. */
  static StatusCache create(Concurrency concurrency, View view) {
    return new CellStatusCache(concurrency, view);
  }

  /** Replaces the copy. */
  void observe(OperatorStatus status);

  /** Distrusts the copy. Call it before a write, since a write that fails may take effect. */
  void beginWrite();

  /** Trusts the copy again once it has reached this version, read live after the write. */
  void awaitVersion(long version);
}
