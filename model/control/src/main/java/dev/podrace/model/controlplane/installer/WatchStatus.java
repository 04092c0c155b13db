package dev.podrace.model.controlplane.installer;

import dev.podrace.model.driver.Stage;

/** The informer: copies the operator's status into the cache, which therefore lags. */
public record WatchStatus() implements Stage<Installer> {
  @Override
  public Stage<Installer> run(Installer parts) {
    parts.retry(this).orSkip(() -> copy(parts));
    return Stage.done();
  }

  private static void copy(Installer parts) {
    parts.cache().observe(parts.operator().get());
    parts.wakeups().wake(new SyncRollout());
  }
}
