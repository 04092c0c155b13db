package dev.podrace.kube.api;

import dev.podrace.kube.api.admit.Admission;
import dev.podrace.kube.api.admit.Defaults;
import dev.podrace.kube.api.admit.Definitions;
import dev.podrace.kube.api.admit.Policies;
import dev.podrace.kube.api.admit.Validation;
import dev.podrace.kube.api.merge.ManagedFields;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Catalog;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.model.api.ApiStore;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.api.tree.TreeKind;
import dev.podrace.model.controlplane.cluster.SyncDefinition;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.Optional;

/**
 * Takes each write through what a server does before its store: defaults, field managers, admission
 * and validation. Objects come and go in the version that the write names.
 */
public final class Registry {
  private static final int LONGEST_PREFIX = 58;
  private static final int LARGEST_OBJECT = 3 * 1024 * 1024;
  private static final String STATUS = "status";
  private static final List<String> SERVERS =
      List.of(
          "uid",
          "resourceVersion",
          "generation",
          "creationTimestamp",
          "deletionTimestamp",
          "deletionGracePeriodSeconds");

  /** Who writes what. The subresource is empty for the object itself. */
  public record Write(ResourceType type, String subresource, String manager, boolean dryRun) {}

  private final Storage storage;
  private final Catalog catalog;
  private final Kinds stored = new StoredKinds();

  public Registry(Storage storage) {
    this.storage = storage;
    this.catalog = new Catalog(() -> view(Catalog.builtIn(Resources.DEFINITIONS)));
  }

  /** The store's own views, whose writes pass none of this. */
  private final class StoredKinds implements Kinds {
    @Override
    public View<Tree> view(String resource) {
      return Registry.this.view(
          catalog
              .ofResource(resource)
              .orElseThrow(
                  () ->
                      new PortException(
                          PortException.Kind.NOT_FOUND, "no kind is named " + resource)));
    }

    @Override
    public List<String> resources() {
      return storage.resources().stream()
          .filter(each -> catalog.ofResource(each).isPresent())
          .toList();
    }

    @Override
    public Optional<Home> homeOf(String apiVersion, String kind) {
      return catalog
          .ofKind(apiVersion, kind)
          .map(type -> new Home(type.resource(), type.isNamespaced()));
    }
  }

  public Kinds stored() {
    return stored;
  }

  public Catalog catalog() {
    return catalog;
  }

  Storage storage() {
    return storage;
  }

  long now() {
    return storage.origin().now();
  }

  TreeKind kindOf(ResourceType type) {
    return type.storeKind(storage.origin());
  }

  View<Tree> view(ResourceType type) {
    return storage.view(kindOf(type));
  }

  ManagedFields fields(Write write) {
    return new ManagedFields(write.type(), write.manager(), write.subresource(), now());
  }

  Optional<Tree> find(ResourceType type, Name name) {
    return view(type).get(name).map(type::fromStored);
  }

  public Tree get(ResourceType type, Name name) {
    return find(type, name).orElseThrow(() -> ApiError.notFound(type, name.name()));
  }

  /** Creates or updates an object that is in its form. A new one has no old. */
  public Tree put(Write write, Tree old, Tree shaped) {
    return store(
        write, old, fields(write).updated(old, Defaults.of(write.type().resource(), shaped)));
  }

  /** Like {@link #put}, for an object that has its defaults and its record of owners. */
  Tree store(Write write, Tree old, Tree object) {
    ResourceType type = write.type();
    Policies.refuseIfAny(
        stored, type, write.subresource(), old.exists() ? "UPDATE" : "CREATE", object);
    return type.fromStored(old.exists() ? update(write, old, object) : create(write, object));
  }

  /** Refuses an object that patches have made larger than a body may be. */
  static Tree limited(Tree object) {
    if (object.toString().length() > LARGEST_OBJECT) {
      throw ApiError.of(
          413, "RequestEntityTooLarge", "the object is larger than " + LARGEST_OBJECT + " bytes");
    }
    return object;
  }

  private Tree create(Write write, Tree wanted) {
    ResourceType type = write.type();
    Tree meta = wanted.get("metadata");
    if (meta.has("resourceVersion")) {
      throw ApiError.of(500, "", "resourceVersion should not be set on objects to be created");
    }
    requireRoom(type, wanted);
    String uid = storage.newUid(wanted);
    String prefix = meta.get("generateName").text();
    Tree object =
        wanted.with(
            "metadata",
            meta.without(SERVERS.toArray(String[]::new))
                .with("uid", uid)
                .with("creationTimestamp", Times.format(now())));
    View<Tree> view = view(type);
    for (long bits = uid.hashCode();
        !meta.has("name")
            && !prefix.isEmpty()
            && (Meta.name(object).isEmpty() || view.get(Meta.key(object)).isPresent());
        bits++) {
      object =
          object.withAt(
              "metadata.name",
              prefix.substring(0, Math.min(prefix.length(), LONGEST_PREFIX))
                  + Meta.suffix(bits, 5));
    }
    object = new Admission(type, stored, now()).admit(Tree.MISSING, object);
    Validation.check(type, Tree.MISSING, object);
    if (view.get(Meta.key(object)).isPresent()) {
      throw ApiError.about(409, "AlreadyExists", type, Meta.name(object), "already exists");
    }
    return write.dryRun()
        ? new ApiStore()
            .view(kindOf(type))
            .create(type.toStored(object))
            .withAt("metadata.resourceVersion", Tree.MISSING)
        : view.create(type.toStored(object));
  }

  private void requireRoom(ResourceType type, Tree object) {
    if (Meta.isDeleting(type.definition())) {
      throw ApiError.forbidden(
          type,
          Meta.name(object),
          "create not allowed while custom resource definition is terminating");
    }
    String namespace = Meta.namespace(object);
    if (type.isNamespaced()
        && Meta.isDeleting(get(Catalog.builtIn(Resources.NAMESPACES), Name.of(namespace)))) {
      throw ApiError.forbidden(
              type,
              Meta.name(object),
              "unable to create new content in namespace "
                  + namespace
                  + " because it is being terminated")
          .because(
              "NamespaceTerminating",
              "namespace " + namespace + " is being terminated",
              "metadata.namespace");
    }
  }

  private Tree update(Write write, Tree old, Tree wanted) {
    ResourceType type = write.type();
    TreeKind kind = kindOf(type);
    Tree meta = wanted.get("metadata");
    require(type, old, meta.get("uid"), meta.get("resourceVersion"));
    for (String key : SERVERS) {
      meta = meta.with(key, old.get("metadata").get(key));
    }
    Tree object = wanted.with("metadata", meta);
    boolean isStatus = write.subresource().equals(STATUS);
    if (isStatus) {
      object =
          kind.statusWritten(
              old,
              type.isCustom() ? object.withAt(Meta.ANNOTATIONS, old.at(Meta.ANNOTATIONS)) : object);
    } else {
      if (type.resource().equals(Resources.NAMESPACES) && write.subresource().isEmpty()) {
        object = object.with("spec", old.get("spec"));
      }
      object =
          new Admission(type, stored, now())
              .admit(old, kind.withStatusOf(object, Optional.of(old)));
    }
    Validation.check(type, old, object);
    Tree next = ManagedFields.unlessOnlyRedated(old, object);
    View<Tree> view = write.dryRun() ? rehearsal(type, old) : view(type);
    Patch<Tree> replace = new Replace(type.toStored(next));
    Tree written =
        isStatus
            ? view.patchStatus(Meta.ifUnchanged(old), replace)
            : view.patch(Meta.ifUnchanged(old), replace);
    if (type.resource().equals(Resources.DEFINITIONS) && view.get(Meta.key(old)).isPresent()) {
      written =
          view.patchStatus(
              Meta.target(old), new Edit.Set(STATUS, Definitions.statusOf(written, now())));
    }
    // The write that takes the last finalizer off is answered with what it asked for.
    return view.get(Meta.key(old)).isEmpty()
        ? type.toStored(next)
        : write.dryRun()
            ? written.withAt("metadata.resourceVersion", old.at("metadata.resourceVersion"))
            : written;
  }

  private record Replace(Tree object) implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree current) {
      return object;
    }
  }

  /** Refuses a request whose preconditions, where it has them, do not hold. */
  public static void require(ResourceType type, Tree old, Tree uid, Tree version) {
    if (uid.isSet() && !uid.is(Meta.uid(old))) {
      throw ApiError.conflict(
          type,
          Meta.name(old),
          "Precondition failed: UID in precondition: "
              + uid.text()
              + ", UID in object meta: "
              + Meta.uid(old));
    }
    if (version.isSet()
        && !version.is("0")
        && !version.equals(old.at("metadata.resourceVersion"))) {
      throw ApiError.conflict(
          type,
          Meta.name(old),
          "the object has been modified; please apply your changes to the latest version and try"
              + " again");
    }
  }

  /** Asks for a deletion, and returns the object if it is still there afterwards. */
  public Optional<Tree> delete(Write write, Tree old, Deletion how) {
    ResourceType type = write.type();
    Policies.refuseIfAny(stored, type, "", "DELETE", old);
    if (type.resource().equals(Resources.NAMESPACES)
        && List.of("default", "kube-system", "kube-public").contains(Meta.name(old))) {
      throw ApiError.forbidden(type, Meta.name(old), "this namespace may not be deleted");
    }
    View<Tree> view = write.dryRun() ? rehearsal(type, old) : view(type);
    if (type.resource().equals(Resources.DEFINITIONS) && !Meta.isDeleting(old)) {
      view.patch(
          Meta.target(old),
          new Edit.Set(Meta.FINALIZERS, old.at(Meta.FINALIZERS).plus(SyncDefinition.FINALIZER)));
    }
    view.delete(Meta.target(old), how);
    return view.get(Meta.key(old))
        .map(type::fromStored)
        .map(
            left ->
                write.dryRun()
                    ? left.withAt("metadata.resourceVersion", old.at("metadata.resourceVersion"))
                    : left);
  }

  /** Returns a view of a store that has only this object, and that nobody watches. */
  View<Tree> rehearsal(ResourceType type, Tree object) {
    return new ApiStore()
        .view(kindOf(type), Table.holding(Meta.key(object), type.toStored(object)));
  }
}
