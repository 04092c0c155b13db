package dev.podrace.model.controlplane.collector;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.View;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.Parts;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.util.List;

/**
 * What the collector's passes are handed, which passes there are, and what wakes them.
 *
 * @param objects owners and dependents, of which it needs only the metadata
 */
public record Collector(View<Metadata> objects, Wakeups<Collector> wakeups)
    implements Parts<Collector> {
  public static final Kind<Metadata> KIND = Kind.of("object", all -> all, (old, all) -> all);

  /** The passes that run when it starts. */
  public static final List<Stage<Collector>> AT_START =
      List.of(new OrphanDependents(), new CollectGarbage());

  /** Takes one owner reference off a dependent, if it has it. */
  public record DropOwner(String owner) implements Patch<Metadata> {
    @Override
    public Metadata applyTo(Metadata object) {
      return object.withOwners(Lists.without(object.owners(), owner::equals));
    }
  }

  /** Takes the orphan finalizer off an owner, if it has it. */
  public record DropFinalizer() implements Patch<Metadata> {
    @Override
    public Metadata applyTo(Metadata object) {
      return object.withFinalizers(Lists.without(object.finalizers(), Deletion.ORPHAN::equals));
    }
  }

  /** Makes any change wake both passes. */
  public static void listen(View<Metadata> objects, Wakeups<Collector> wakeups) {
    objects.onChanged(() -> AT_START.forEach(wakeups::wake));
  }
}
