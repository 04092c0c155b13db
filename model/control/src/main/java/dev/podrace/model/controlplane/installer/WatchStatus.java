package dev.podrace.model.controlplane.installer;

import dev.podrace.model.driver.Stage;

/** The informer: copies the operator's status into the cache, which therefore lags. */
public record WatchStatus() implements Stage<Installer> {
  @Override
  public Stage<Installer> run(Installer parts) {
    return parts.retry(this).attempt(() -> copy(parts));
  }

  private static void copy(Installer parts) {
    parts.cache().observe(parts.liveStatus());
    parts.wakeups().wake(new SyncRollout());
  }
}
