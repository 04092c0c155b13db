package dev.podrace.model.health;

import dev.podrace.model.cell.Cell;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;

/** Keeps the kubelet's {@link Health}. */
public interface HealthTracker extends Component<Health> {
  /** Creates a tracker in this state. */
  static HealthTracker create(Concurrency concurrency, Health health) {
    return new CellHealthTracker(new Cell<>(concurrency, health));
  }

  /** Notes an iteration of the sync loop, even one that is skipped on purpose. */
  void syncLoopRan();

  /** Notes a finished relist, and says whether it ends an outage. */
  boolean relistRan();

  /** Ends one period of the sync loop's watchdog. */
  void checkSyncLoop();

  /** Ends one period of the relist's watchdog. */
  void checkRelist();

  /** See {@link Health#isRuntimeUp}. */
  boolean isRuntimeUp();
}
