package dev.podrace.model.controlplane.installer;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Concurrency;
import java.util.Map;
import java.util.Optional;

/** Both implementations of the cache: they differ only in their cell. */
final class CellStatusCache implements StatusCache {
  private static final String KEY = "status";

  private final Cells<String, View> cell;

  CellStatusCache(Concurrency concurrency, View view) {
    this.cell = Cells.of(concurrency, Map.of(KEY, view));
  }

  @Override
  public void observe(OperatorStatus status) {
    cell.computeIfPresent(
        KEY, view -> new View(Optional.of(status), view.unsettled(), view.awaitedVersion()));
  }

  @Override
  public void beginWrite() {
    cell.computeIfPresent(KEY, view -> new View(view.copy(), true, 0));
  }

  @Override
  public void awaitVersion(long version) {
    cell.computeIfPresent(KEY, view -> new View(view.copy(), false, version));
  }

  @Override
  public View snapshot() {
    return cell.getOr(KEY, View.EMPTY);
  }
}
