package dev.podrace.model.controlplane.collector;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.View;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.InTurn;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.driver.Stage;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Deletes each dependent whose owners are all gone, and drops dead references from the others. */
public record CollectGarbage() implements Stage<Collector> {
  @Override
  public Stage<Collector> run(Collector parts) {
    return parts.retry(this).orEnd(() -> InTurn.of(workIn(parts.objects().list())));
  }

  /** An object that is itself being deleted is left to its finalizer. */
  static List<Collect> workIn(List<Metadata> objects) {
    Set<String> present = objects.stream().map(Metadata::uid).collect(Collectors.toSet());
    return objects.stream()
        .filter(object -> !object.isDeleting())
        .map(object -> new Collect(object, Lists.without(object.owners(), present::contains)))
        .filter(work -> !work.missing().isEmpty())
        .toList();
  }

  /** Sees to a dependent, some of whose owners do not exist. */
  record Collect(Metadata dependent, List<String> missing) implements Stage<Collector> {
    @Override
    public Stage<Collector> run(Collector parts) {
      return parts
          .retry(new CollectGarbage())
          .attempt(() -> Retry.unlessGone(() -> collect(parts.objects())));
    }

    private void collect(View<Metadata> objects) {
      if (missing.equals(dependent.owners())) {
        // The precondition spares a dependent that has been adopted since the listing.
        objects.delete(dependent.ifUnchanged(), Deletion.NOW);
      } else {
        missing.forEach(owner -> objects.patch(dependent.target(), new Collector.DropOwner(owner)));
      }
    }
  }
}
