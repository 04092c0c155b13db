package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Sync;
import dev.podrace.model.port.PortException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Deletes an object whose owners are gone, or does what the finalizer of its own deletion asks.
 *
 * @param gone the UID of an owner that was seen to go, if any. Its whole kind may have gone since
 */
public record CollectObject(String resource, Name name, String gone) implements Sync {
  /** Creates the pass of an object, with no news of its owners. */
  public CollectObject(String resource, Name name) {
    this(resource, name, "");
  }

  private record Dependent(String resource, Tree object) {
    CollectObject pass() {
      return new CollectObject(resource, Meta.key(object));
    }
  }

  /** Looks at the dependents of an owner that has gone. */
  public record OwnerGone(String uid) implements Sync {
    @Override
    public void sync(Manager parts) {
      dependentsOf(parts, uid)
          .forEach(
              each ->
                  parts
                      .wakeups()
                      .wake(new CollectObject(each.resource(), Meta.key(each.object()), uid)));
    }
  }

  /** Looks at an owner that may have waited for a dependent. */
  public record DependentGone(String namespace, Tree reference) implements Sync {
    @Override
    public void sync(Manager parts) {
      parts
          .kinds()
          .homeOf(reference.get("apiVersion").text(), reference.get("kind").text())
          .ifPresent(
              home ->
                  parts
                      .kinds()
                      .owner(namespace, reference)
                      .filter(CollectObject::waits)
                      .ifPresent(
                          owner ->
                              parts
                                  .wakeups()
                                  .wake(new CollectObject(home.resource(), Meta.key(owner)))));
    }
  }

  @Override
  public void sync(Manager parts) {
    parts
        .view(resource)
        .get(name)
        .ifPresent(
            object -> {
              if (!Meta.isDeleting(object)) {
                collect(parts, object);
              } else if (Meta.hasFinalizer(object, Deletion.ORPHAN)) {
                dependentsOf(parts, Meta.uid(object))
                    .forEach(
                        each ->
                            parts.patch(
                                each.resource(),
                                each.object(),
                                new Edit.Release(Meta.uid(object))));
                parts.patch(resource, object, new Edit.Remove(Meta.FINALIZERS, Deletion.ORPHAN));
              } else if (waits(object)) {
                List<Dependent> dependents = dependentsOf(parts, Meta.uid(object));
                dependents.stream()
                    .filter(each -> !Meta.isDeleting(each.object()))
                    .forEach(each -> parts.wakeups().wake(each.pass()));
                if (dependents.stream()
                    .noneMatch(
                        each ->
                            each.object()
                                .at(Meta.OWNERS)
                                .find("uid", Meta.uid(object))
                                .get("blockOwnerDeletion")
                                .isTrue())) {
                  parts.patch(
                      resource, object, new Edit.Remove(Meta.FINALIZERS, Deletion.FOREGROUND));
                }
              }
            });
  }

  private static boolean waits(Tree owner) {
    return Meta.isDeleting(owner) && Meta.hasFinalizer(owner, Deletion.FOREGROUND);
  }

  private void collect(Manager parts, Tree object) {
    List<String> lost = new ArrayList<>();
    boolean awaited = false;
    for (Tree reference : object.at(Meta.OWNERS).items()) {
      // An owner that cannot be looked up may well exist.
      boolean known =
          parts
              .kinds()
              .homeOf(reference.get("apiVersion").text(), reference.get("kind").text())
              .filter(home -> !home.namespaced() || !name.namespace().isEmpty())
              .isPresent();
      Optional<Tree> owner = parts.kinds().owner(name.namespace(), reference);
      if ((known || reference.get("uid").is(gone))
          && owner.map(CollectObject::waits).orElse(true)) {
        lost.add(reference.get("uid").text());
        awaited |= owner.isPresent();
      }
    }
    if (lost.size() < object.at(Meta.OWNERS).size()) {
      lost.forEach(uid -> parts.patch(resource, object, new Edit.Release(uid)));
    } else if (!lost.isEmpty()) {
      List<Dependent> own = awaited ? dependentsOf(parts, Meta.uid(object)) : List.of();
      if (own.stream().anyMatch(each -> waits(each.object()))
          && object.at(Meta.OWNERS).stream()
              .anyMatch(each -> each.get("blockOwnerDeletion").isTrue())) {
        // In a circle of owners, each would wait for the next.
        parts.patch(
            resource,
            object,
            new Edit.Set(
                Meta.OWNERS,
                object.at(Meta.OWNERS).mapItems(each -> each.with("blockOwnerDeletion", false))));
      } else {
        delete(
            parts,
            object,
            new Deletion(
                Deletion.OWN_GRACE,
                own.isEmpty() ? Deletion.Dependents.AS_BEFORE : Deletion.Dependents.GO_FIRST));
      }
    }
  }

  /** The precondition spares an object that has been orphaned or adopted since it was read. */
  private void delete(Manager parts, Tree object, Deletion how) {
    try {
      Retry.unlessGone(() -> parts.view(resource).delete(Meta.ifUnchanged(object), how));
    } catch (PortException e) {
      if (e.kind() != PortException.Kind.CONFLICT) {
        throw e;
      }
      parts.wakeups().wake(this);
    }
  }

  private static List<Dependent> dependentsOf(Manager parts, String uid) {
    List<Dependent> all = new ArrayList<>();
    for (String resource : parts.kinds().resources()) {
      parts
          .view(resource)
          .find(Keys.owner(uid))
          .forEach(each -> all.add(new Dependent(resource, each)));
    }
    return all;
  }
}
