package dev.podrace.model.controlplane.collector;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import java.util.List;

/** Releases the dependents of each owner that waits on the orphan finalizer, then lets it go. */
public record OrphanDependents() implements Stage<Collector> {
  @Override
  public Stage<Collector> run(Collector parts) {
    return parts.retry(this).orEnd(() -> next(Ownership.releases(parts.api().list())));
  }

  private static Stage<Collector> next(List<Ownership.Release> work) {
    return work.isEmpty() ? Stage.done() : new Orphan(work.get(0), Lists.rest(work));
  }

  private record Orphan(Ownership.Release release, List<Ownership.Release> rest)
      implements Stage<Collector> {
    @Override
    public Stage<Collector> run(Collector parts) {
      parts.retry(new OrphanDependents()).orSkip(() -> orphan(parts.api()));
      return next(rest);
    }

    /** A failed patch ends this before the finalizer, which is all that protects the dependent. */
    private void orphan(ObjectApi api) {
      for (String dependent : release.dependents()) {
        Collector.unlessGone(() -> api.removeOwner(dependent, release.owner()));
      }
      Collector.unlessGone(() -> api.removeOrphanFinalizer(release.owner()));
    }
  }
}
