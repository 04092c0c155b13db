package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Sync;

/**
 * Deletes the objects of a custom kind whose definition is being deleted, and then lets that go.
 */
public record SyncDefinition(String name) implements Sync {
  public static final String FINALIZER = "customresourcecleanup.apiextensions.k8s.io";

  @Override
  public void sync(Manager parts) {
    parts
        .view(Resources.DEFINITIONS)
        .get(Name.of(name))
        .filter(Meta::isDeleting)
        .ifPresent(
            definition -> {
              parts.view(name).list().stream()
                  .filter(each -> !Meta.isDeleting(each))
                  .forEach(each -> parts.delete(name, each));
              if (parts.view(name).list().isEmpty()) {
                parts.patch(
                    Resources.DEFINITIONS, definition, new Edit.Remove(Meta.FINALIZERS, FINALIZER));
              }
            });
  }
}
