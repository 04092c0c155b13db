package dev.podrace.model.controlplane.collector;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import java.util.List;

/** Deletes each dependent whose owners are all gone, and drops dead references from the others. */
public record CollectGarbage() implements Stage<Collector> {
  @Override
  public Stage<Collector> run(Collector parts) {
    return parts.retry(this).orEnd(() -> next(Ownership.dangling(parts.api().list())));
  }

  private static Stage<Collector> next(List<Ownership.Dangling> work) {
    return work.isEmpty() ? Stage.done() : new Collect(work.get(0), Lists.rest(work));
  }

  private record Collect(Ownership.Dangling dangling, List<Ownership.Dangling> rest)
      implements Stage<Collector> {
    @Override
    public Stage<Collector> run(Collector parts) {
      parts
          .retry(new CollectGarbage())
          .orSkip(() -> Collector.unlessGone(() -> collect(parts.api())));
      return next(rest);
    }

    private void collect(ObjectApi api) {
      if (dangling.isGarbage()) {
        // The precondition spares a dependent that has been adopted since the listing.
        api.deleteUnchanged(dangling.dependent());
      } else {
        dangling.missing().forEach(owner -> api.removeOwner(dangling.dependent().uid(), owner));
      }
    }
  }
}
