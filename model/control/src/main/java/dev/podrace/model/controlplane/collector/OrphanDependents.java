package dev.podrace.model.controlplane.collector;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.InTurn;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.driver.Stage;
import java.util.List;

/** Releases the dependents of each owner that waits on the orphan finalizer, then lets it go. */
public record OrphanDependents() implements Stage<Collector> {
  @Override
  public Stage<Collector> run(Collector parts) {
    return parts.retry(this).orEnd(() -> InTurn.of(workIn(parts.objects().list())));
  }

  static List<Orphan> workIn(List<Metadata> objects) {
    return objects.stream()
        .filter(owner -> owner.isDeleting() && owner.finalizers().contains(Deletion.ORPHAN))
        .map(owner -> new Orphan(owner.target(), dependentsOf(owner.uid(), objects)))
        .toList();
  }

  private static List<Target> dependentsOf(String owner, List<Metadata> objects) {
    return objects.stream()
        .filter(object -> object.owners().contains(owner))
        .map(Metadata::target)
        .toList();
  }

  /** Sees to an owner, and the dependents that still refer to it. */
  record Orphan(Target owner, List<Target> dependents) implements Stage<Collector> {
    @Override
    public Stage<Collector> run(Collector parts) {
      return parts.retry(new OrphanDependents()).attempt(() -> orphan(parts.objects()));
    }

    /** A failed patch ends this before the finalizer, which is all that protects the dependent. */
    private void orphan(View<Metadata> objects) {
      Collector.DropOwner release = new Collector.DropOwner(owner.uid().orElseThrow());
      dependents.forEach(each -> Retry.unlessGone(() -> objects.patch(each, release)));
      Retry.unlessGone(() -> objects.patch(owner, new Collector.DropFinalizer()));
    }
  }
}
