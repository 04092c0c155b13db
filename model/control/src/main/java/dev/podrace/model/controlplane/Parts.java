package dev.podrace.model.controlplane;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;

/** What every controller's passes are handed, besides its views and components. */
public interface Parts<P> {
  /** Returns how its passes start each other. */
  Wakeups<P> wakeups();

  /** Returns what the pass does about a failed call. */
  default Retry<P> retry(Stage<P> pass) {
    return new Retry<>(wakeups(), pass);
  }
}
