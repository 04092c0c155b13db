package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.List;

/** Gives a namespace its service account, or empties one that is being deleted and lets it go. */
public record SyncNamespace(String name) implements Sync {
  @Override
  public void sync(Manager parts) {
    parts
        .view(Resources.NAMESPACES)
        .get(Name.of(name))
        .ifPresent(
            namespace -> {
              if (Meta.isDeleting(namespace)) {
                // Pods go first, so that none outlives what confines it.
                if (isEmptied(parts, List.of(Resources.PODS))
                    && isEmptied(parts, parts.kinds().resources())) {
                  parts.patch(
                      Resources.NAMESPACES,
                      namespace,
                      new Edit.Remove("spec.finalizers", "kubernetes"));
                }
              } else if (parts.view(Resources.ACCOUNTS).get(new Name(name, "default")).isEmpty()) {
                parts
                    .view(Resources.ACCOUNTS)
                    .create(
                        Tree.map(
                            "apiVersion",
                            "v1",
                            "kind",
                            "ServiceAccount",
                            "metadata",
                            Tree.map("namespace", name, "name", "default")));
              }
            });
  }

  private boolean isEmptied(Manager parts, List<String> resources) {
    for (String resource : resources) {
      parts.view(resource).find(Keys.namespace(name)).stream()
          .filter(each -> !Meta.isDeleting(each))
          .forEach(each -> parts.delete(resource, each));
    }
    return resources.stream()
        .allMatch(resource -> parts.view(resource).find(Keys.namespace(name)).isEmpty());
  }
}
