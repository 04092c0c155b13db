package dev.podrace.model.controlplane.manager;

import dev.podrace.model.driver.Stage;

/** A pass in one stage, which runs again from the top after a failed call. */
public interface Sync extends Stage<Manager> {
  /** Looks at the store, and does what is missing. */
  void sync(Manager parts);

  @Override
  default Stage<Manager> run(Manager parts) {
    return parts.retry(this).attempt(() -> sync(parts));
  }
}
