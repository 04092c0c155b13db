package dev.podrace.model.health;

import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;

/** Keeps the kubelet's {@link Health}. */
public interface HealthTracker extends Component<Health> {
  /** Creates a tracker in this state. */
  static HealthTracker create(Concurrency concurrency, Health health) {
    return switch (concurrency) {
      case LOCKING -> new LockingHealthTracker(health);
      case LOCK_FREE -> new LockFreeHealthTracker(health);
    };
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
