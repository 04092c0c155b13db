package dev.podrace.kube.api;

import dev.podrace.kube.api.admit.Defaults;
import dev.podrace.kube.api.admit.Policies;
import dev.podrace.kube.api.merge.Patches;
import dev.podrace.kube.api.merge.StrategicMerge;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Faults;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.kube.api.type.Shape;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Answers create, update, patch, apply and delete, of an object or of its status. */
record Writes(Registry registry, Call call) {
  static final String APPLY = "application/apply-patch+yaml";

  private static final Set<String> RETURNED_WHEN_DELETED =
      Set.of(
          Resources.PODS,
          Resources.SERVICES,
          Resources.ACCOUNTS,
          Resources.CLAIMS,
          Resources.VOLUMES,
          Resources.STORAGE_CLASSES,
          "podtemplates",
          "resourcequotas");
  private static final Set<String> CREATED_BY_UPDATE =
      Set.of(
          Resources.SERVICES,
          Resources.ENDPOINTS,
          Resources.EVENTS,
          Resources.LEASES,
          "limitranges");
  private static final Schema DELETE_OPTIONS =
      Schema.named("apimachinery.pkg.apis.meta.v1.DeleteOptions");

  private ResourceType type() {
    return call.type();
  }

  private Tree body(Tree old) {
    if (type().isCustom() && call.request().contentType().endsWith("protobuf")) {
      throw call.request().unsupportedType("application/json, application/yaml");
    }
    return call.shaped(call.request().object(type().schema()), old);
  }

  Reply.Whole create() {
    Policies.warningFor(type()).ifPresent(call.warnings()::add);
    return Reply.json(201, registry.put(call.write(), Tree.MISSING, body(Tree.MISSING)));
  }

  Reply.Whole update() {
    boolean mayCreate =
        call.subresource().isEmpty()
            && (CREATED_BY_UPDATE.contains(type().resource())
                || type().group().equals("rbac.authorization.k8s.io"));
    Tree old = Tree.of(registry.find(type(), call.key()));
    Tree object = body(old);
    if (!old.exists()) {
      if (!mayCreate) {
        throw ApiError.notFound(type(), call.name());
      }
      return Reply.json(
          201,
          registry.put(call.write(), old, object.withAt("metadata.resourceVersion", Tree.MISSING)));
    }
    if ((type().isCustom()
            || List.of(Resources.DEFINITIONS, Resources.BUDGETS, Resources.LEASES)
                .contains(type().resource()))
        && Meta.version(object) == 0
        && Meta.version(old) > 0) {
      Faults faults = new Faults();
      faults.invalid("metadata.resourceVersion", Tree.of(0), "must be specified for an update");
      faults.refuse(type(), call.name());
    }
    return Reply.json(200, registry.put(call.write(), old, object));
  }

  Reply.Whole patch() {
    if (call.request().contentType().equals(APPLY)) {
      return apply(call.request().object(type().schema()));
    }
    if (type().isCustom() && call.request().contentType().contains("strategic")) {
      throw call.request()
          .unsupportedType("application/json-patch+json, application/merge-patch+json, " + APPLY);
    }
    Tree old = registry.get(type(), call.key());
    Tree patched =
        Registry.limited(
            patched(
                call, type().isCustom() ? Optional.empty() : Optional.of(type().schema()), old));
    if (patched.get("metadata").has("uid") && !Meta.uid(patched).equals(Meta.uid(old))) {
      Faults faults = new Faults();
      faults.immutable(old, patched, "metadata.uid");
      faults.refuse(type(), call.name());
    }
    Tree identified = call.identified(patched);
    Tree shaped;
    try {
      shaped = call.shaped(identified, old);
    } catch (ApiError e) {
      throw e.code() == 400
          ? ApiError.of(422, "Invalid", "the patched object is invalid: " + e.getMessage())
              .because("FieldValueInvalid", e.getMessage(), "patch")
          : e;
    }
    return Reply.json(200, registry.put(call.write(), old, shaped));
  }

  /** Returns the object with the call's patch. One with no schema takes no strategic patch. */
  static Tree patched(Call call, Optional<Schema> schema, Tree old) {
    Request request = call.request();
    if (request.flag("force")) {
      throw call.invalidOption("force", "may not be specified for non-apply patch");
    }
    if (request.contentType().equals("application/json-patch+json")) {
      return Patches.json(old, Trees.parse(request.text()));
    }
    if (request.contentType().equals("application/merge-patch+json")) {
      return Patches.merge(old, Trees.parse(request.text()));
    }
    if (request.contentType().equals("application/strategic-merge-patch+json")
        && schema.isPresent()) {
      return StrategicMerge.apply(schema.get(), old, Trees.parse(request.text()));
    }
    throw request.unsupportedType(
        "application/json-patch+json, application/merge-patch+json, "
            + (schema.isPresent() ? "application/strategic-merge-patch+json, " : "")
            + APPLY);
  }

  Reply.Whole apply(Tree body) {
    if (call.request().query("fieldManager").isEmpty()) {
      throw call.invalidOption("fieldManager", "is required for apply patch");
    }
    if (!body.has("apiVersion") || !body.has("kind")) {
      throw ApiError.badRequest("an applied object must have its apiVersion and kind");
    }
    if (!body.at("metadata.managedFields").isEmpty()) {
      throw ApiError.badRequest("metadata.managedFields must be nil");
    }
    Tree live =
        call.subresource().isEmpty()
            ? Tree.of(registry.find(type(), call.key()))
            : registry.get(type(), call.key());
    Tree merged =
        registry
            .fields(call.write())
            .applied(live, intent(call.identified(body)), call.request().flag("force"));
    Tree object =
        Defaults.of(type().resource(), Shape.merged().of(type(), Registry.limited(merged), live));
    if (!live.exists()) {
      if (object.get("metadata").has("uid")) {
        throw ApiError.conflict(
            type(),
            call.name(),
            "uid mismatch: the object names a UID, and none of its name exists");
      }
      Policies.warningFor(type()).ifPresent(call.warnings()::add);
      object = object.withAt("metadata.resourceVersion", Tree.MISSING);
    }
    return Reply.json(live.exists() ? 200 : 201, registry.store(call.write(), live, object));
  }

  /** A real server answers an intent that does not fit the schema with 500. */
  private Tree intent(Tree body) {
    String failure =
        "failed to create typed patch object ("
            + call.key()
            + "; "
            + type().apiVersion()
            + ", Kind="
            + type().kind()
            + "): ";
    Shape shape = Shape.partial();
    Tree intent;
    try {
      intent = shape.of(type(), body, Tree.MISSING);
    } catch (ApiError e) {
      throw ApiError.of(500, "", failure + e.getMessage());
    }
    if (!shape.unknown().isEmpty()) {
      throw ApiError.of(
          500, "", failure + "." + shape.unknown().get(0) + ": field not declared in schema");
    }
    return intent;
  }

  Reply.Whole delete() {
    Tree old = registry.get(type(), call.key());
    Optional<Tree> left = delete(old, options());
    Tree gone =
        Tree.map(
            "apiVersion",
            "v1",
            "kind",
            "Status",
            "metadata",
            Tree.EMPTY,
            "status",
            "Success",
            "details",
            type().details(call.name()).with("uid", Meta.uid(old)));
    return Reply.json(
        200, left.orElse(RETURNED_WHEN_DELETED.contains(type().resource()) ? lastSeen(old) : gone));
  }

  /** Even a pod that goes at once has been marked first. */
  private Tree lastSeen(Tree old) {
    return !type().resource().equals(Resources.PODS)
        ? old
        : old.withDefault("metadata.deletionTimestamp", Times.format(registry.now()))
            .withAt("metadata.deletionGracePeriodSeconds", 0)
            .withAt(
                "metadata.generation",
                Meta.generation(old).number() + (Meta.isDeleting(old) ? 0 : 1));
  }

  Reply.Whole deleteAll() {
    Reads reads = new Reads(registry, call);
    Tree options = options();
    List<Tree> all = reads.selected();
    all.forEach(each -> delete(each, options));
    return Reply.json(200, reads.listOf(all));
  }

  private Tree options() {
    Request request = call.request();
    return !request.body().isBlank()
        ? Shape.whole().of(DELETE_OPTIONS, request.object(DELETE_OPTIONS))
        : Tree.map(
            "propagationPolicy",
            Tree.of(request.query("propagationPolicy")).unlessZero(),
            "orphanDependents",
            Tree.when(
                !request.query("orphanDependents").isEmpty(), request.flag("orphanDependents")),
            "gracePeriodSeconds",
            Tree.when(
                !request.query("gracePeriodSeconds").isEmpty(),
                request.number("gracePeriodSeconds")));
  }

  /** Deletes one object, and returns it if it is still there. */
  Optional<Tree> delete(Tree old, Tree options) {
    Registry.require(
        type(), old, options.at("preconditions.uid"), options.at("preconditions.resourceVersion"));
    // Jobs and replication controllers are older than the garbage collector, and keep their pods.
    boolean orphansUnasked =
        List.of(Resources.JOBS, "replicationcontrollers").contains(type().resource())
            && !Meta.hasFinalizer(old, Deletion.FOREGROUND);
    String policy =
        options.has("orphanDependents")
            ? (options.get("orphanDependents").isTrue() ? "Orphan" : "Background")
            : options.get("propagationPolicy").text();
    Deletion.Dependents dependents =
        switch (policy) {
          case "" -> orphansUnasked ? Deletion.Dependents.STAY : Deletion.Dependents.AS_BEFORE;
          case "Orphan" -> Deletion.Dependents.STAY;
          case "Background" -> Deletion.Dependents.GO_AFTER;
          case "Foreground" -> Deletion.Dependents.GO_FIRST;
          default ->
              throw call.invalidOption(
                  "propagationPolicy",
                  "supported values: \"Foreground\", \"Background\", \"Orphan\"");
        };
    Duration grace =
        options.has("gracePeriodSeconds")
            ? Duration.ofSeconds(options.get("gracePeriodSeconds").number())
            : Deletion.OWN_GRACE;
    return registry.delete(
        new Registry.Write(type(), "", "", call.isDryRun() || options.has("dryRun")),
        old,
        new Deletion(grace, dependents));
  }
}
