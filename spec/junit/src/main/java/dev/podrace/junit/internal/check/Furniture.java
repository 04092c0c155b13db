package dev.podrace.junit.internal.check;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.code.LocalClient;
import dev.podrace.junit.internal.store.Calendar;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.world.Kubelets;
import dev.podrace.kube.api.Registry;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.kube.cluster.Heartbeat;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.cluster.SyncClaims;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The objects that a cluster has at the start: those of every cluster, and the user's. */
final class Furniture {
  private Furniture() {}

  /** Returns the operations that create them. Their kinds are installed on the way. */
  static List<Consumer<Server.Access>> of(Server server, List<HasMetadata> given) {
    List<Tree> objects = new ArrayList<>();
    for (HasMetadata each : given) {
      Tree object = treeOf(each);
      server.calendar.keepTimesOf(object.toString());
      if (object.get("kind").is("CustomResourceDefinition")) {
        server.define(object);
      } else {
        objects.add(object);
      }
    }
    given.stream()
        .map(HasMetadata::getClass)
        .filter(type -> HasMetadata.getVersion(type) != null)
        .forEach(server::install);
    List<Tree> all = new ArrayList<>();
    Set<String> namespaces = new TreeSet<>(List.of("default"));
    objects.stream().map(Meta::namespace).filter(name -> !name.isEmpty()).forEach(namespaces::add);
    Predicate<Tree> isNamespace = object -> object.get("kind").is("Namespace");
    objects.stream().filter(isNamespace).forEach(all::add);
    all.forEach(each -> namespaces.remove(Meta.name(each)));
    namespaces.forEach(
        name ->
            all.add(
                Tree.map("apiVersion", "v1", "kind", "Namespace").withAt("metadata.name", name)));
    if (objects.stream()
        .noneMatch(each -> each.get("kind").is("Node") && Meta.name(each).equals(Kubelets.NODE))) {
      all.add(Heartbeat.newNode(Kubelets.NODE, "192.0.2.10", Calendar.FRESH));
    }
    all.add(
        Tree.map(
                "apiVersion",
                "storage.k8s.io/v1",
                "kind",
                "StorageClass",
                "provisioner",
                SyncClaims.PROVISIONER)
            .with(
                "metadata",
                Tree.map(
                    "name",
                    "standard",
                    "annotations",
                    Tree.map("storageclass.kubernetes.io/is-default-class", "true"))));
    objects.stream().filter(isNamespace.negate()).forEach(all::add);
    // All come in one operation, so that the collector finds each owner.
    return List.of(access -> all.forEach(object -> create(access, object)));
  }

  static Tree treeOf(HasMetadata object) {
    return Trees.parse(LocalClient.JSON.asJson(object));
  }

  /** Returns the test of whether a stored pod has the name and the spec of one of these. */
  static Predicate<Tree> isAmong(Server server, Store start, List<? extends HasMetadata> pods) {
    Set<Tree> declared = new HashSet<>();
    for (HasMetadata pod : pods) {
      Tree given = treeOf(pod);
      Tree renamed =
          given.withAt("metadata.name", "podrace-declared").withAt("metadata.namespace", "default");
      Server.Change created =
          server.furnish(start, access -> create(access, renamed)).changes().get(0);
      declared.add(outlineOf(given.with("spec", requireNonNull(created.now()).tree().get("spec"))));
    }
    return pod ->
        declared.contains(outlineOf(pod))
            || declared.contains(outlineOf(pod.withAt("metadata.name", Tree.MISSING)));
  }

  private static Tree outlineOf(Tree pod) {
    return Tree.list(
        pod.at("metadata.name").orElse(pod.at("metadata.generateName")), pod.get("spec"));
  }

  private static void create(Server.Access access, Tree given) {
    Registry registry = access.edge().registry();
    String named = given.get("kind").text() + " " + Meta.name(given);
    ResourceType type =
        registry
            .catalog()
            .ofKind(given.get("apiVersion").text(), given.get("kind").text())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the kind of "
                            + named
                            + " is unknown. Give its class or its definition too"));
    Tree object =
        given
            .edit("metadata", meta -> meta.without("resourceVersion", "managedFields"))
            .edit(
                "metadata.namespace",
                namespace -> Tree.when(type.isNamespaced(), namespace.orElse("default")));
    try {
      var view =
          new dev.podrace.kube.cluster.Served(registry, registry, "user").view(type.resource());
      Tree created = view.create(object);
      if (type.isCustom() && type.subresources().has("status") && given.has("status")) {
        view.patchStatus(Meta.target(created), new Edit.Set("status", given.get("status")));
      }
      if (Meta.isDeleting(given)) {
        view.delete(Meta.target(created), Deletion.GRACEFUL);
      }
    } catch (PortException e) {
      throw new IllegalArgumentException(
          "the API server would refuse " + named + ": " + e.getMessage(), e);
    }
  }
}
